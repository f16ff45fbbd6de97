"""Turning a service's refusal into a message with a way out."""

from http import HTTPStatus

from conspectus.errors import ServiceError
from conspectus.net import Reply, StatusError
from conspectus.sources.base import MISSHAPEN, Source, brief

THROTTLED = {HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.NOT_ACCEPTABLE}  # arXiv says either.
DENIED = {HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN}
MINUTE, HOUR, MONTH = 60, 3600, 30 * 24 * 3600
QUOTA_WAIT = 10 * MINUTE  # Nobody is told to wait this long for merely asking too fast.


def explained(error: StatusError, source: Source) -> ServiceError:
    """Return the failure in the user's terms."""
    reply, title, complaint = error.reply, source.title, _complaint(error.reply, source)
    status = f"{reply.status}: {complaint}" if complaint else str(reply.status)
    if reply.status in THROTTLED:
        spent = reply.retry_after > QUOTA_WAIT or "insufficient budget" in complaint.lower()
        cause = f"Your quota at {title} is spent" if spent else f"{title} is getting too many requests"
        return ServiceError(f"{cause}. Try again {_when(reply)}, or {_alternative(source)}.")
    if reply.status in DENIED and source.key:
        return ServiceError(f"{title} refused the key in {source.key.variable} ({status}). Correct it, or unset it.")
    if reply.status in DENIED:
        return ServiceError(f"{title} refused access ({status}). You could {_alternative(source)}.")
    if reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return ServiceError(f"{title} is out of order or busy ({status}). Try again {_when(reply)}.")
    suspects = "the query" + (f", and the key in {source.key.variable}" if source.key else "")
    return ServiceError(f"{title} refused the search ({status}). Check {suspects}.")


def _complaint(reply: Reply, source: Source) -> str:
    try:
        return brief(source.complaint(reply.content))
    except MISSHAPEN:  # Gateways answer in HTML, whatever the service speaks.
        return ""


def _when(reply: Reply) -> str:
    seconds = reply.retry_after
    if not 0 < seconds < MONTH:
        return "later"
    count, unit = (seconds / HOUR, "hour") if seconds >= HOUR else (max(seconds / MINUTE, 1), "minute")
    return f"in about {round(count)} {unit}{'s' if round(count) > 1 else ''}"


def _alternative(source: Source) -> str:
    if source.key is not None and not source.key:
        return f"put a free key from {source.title} in {source.key.variable}"
    return "choose another source"
