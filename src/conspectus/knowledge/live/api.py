"""Questions to a MediaWiki Action API: paced, cached, continued and counted."""

import json
import logging
import re
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote, urlsplit

from conspectus.errors import InputError, ServiceError
from conspectus.net import Cache, Client, Reply, TransientError
from conspectus.net.cache import DAY
from conspectus.net.client import contact

logger = logging.getLogger(__name__)

MOST_REQUESTS = 100
MOST_TITLES, LONGEST_TITLES = 50, 6000  # The API's limit, and what fits in an address.
IDENTIFIED_DELAY, ANONYMOUS_DELAY = 0.35, 6.1  # Wikimedia allows 200 and 10 requests a minute.
KEPT_DAYS = 30
PASSING_ERRORS = frozenset({"maxlag", "ratelimited", "readonly", "cirrussearch-too-busy-error"})


def api_address(spec: str) -> str:
    """Return the address that "wikipedia" or "wikipedia:de" stands for; any other is returned without its query."""
    if not spec.lower().startswith("wikipedia"):
        return spec.partition("?")[0]
    language = spec.partition(":")[2].strip().lower() or "en"
    if not re.fullmatch(r"simple|[a-z]{2,3}(?:-[a-z]+)*", language):
        raise InputError(f"{spec!r} names no Wikipedia. Give its language code, as in wikipedia:de.")
    return f"https://{language}.wikipedia.org/w/api.php"


def delay_for(address: str) -> float:
    """Return the pause between two requests."""
    host = urlsplit(address).hostname or ""
    if host in {"localhost", "127.0.0.1", "::1"}:
        return 0.0
    if not re.search(r"(?:^|\.)wik[a-z]+\.org$", host) or contact():
        return IDENTIFIED_DELAY
    logger.warning(
        "Wikimedia allows 10 requests a minute without a contact, so this may take ten minutes. "
        "For 200 a minute, set CONSPECTUS_CONTACT to your e-mail or web address."
    )
    return ANONYMOUS_DELAY


def batches(titles: Iterable[str], size: int = MOST_TITLES) -> Iterator[list[str]]:
    """Yield as many titles as one request takes."""
    batch: list[str] = []
    length = 0
    for title in titles:
        if len(batch) == size or length > LONGEST_TITLES:
            yield batch
            batch, length = [], 0
        batch.append(title)
        length += len(quote(title)) + 3
    if batch:
        yield batch


class Api:
    """One wiki's API. A cached reply counts as `spent` too, so that a second run does just what the first did."""

    def __init__(self, address: str, most_requests: int | None) -> None:
        self.address, self.spent = address, 0
        self.most_requests = MOST_REQUESTS if most_requests is None else most_requests
        self._warned = False
        cache = Cache("wiki", max_age=KEPT_DAYS * DAY)
        self._client = Client(delay=delay_for(address), backoff=5.0, accept="application/json", cache=cache).__enter__()

    def query(self, *, most: int | None = None, **parameters: Any) -> Iterator[dict[str, Any]]:
        """Yield the `query` part of the reply and of those that continue it: `most` at most, and none past the cap."""
        following: dict[str, Any] | None = {}
        last = self.most_requests if most is None else self.spent + most
        while following is not None and (most is None or self.spent < last) and self._may_ask():
            self.spent += 1
            asked = {"action": "query", "format": "json", "utf8": 1, "maxlag": 5, **parameters, **following}
            answer = self._read(self._client.get(self.address, asked, check=self._read))
            following = answer.get("continue")
            yield answer.get("query", {})

    def close(self) -> None:
        """Close the connection."""
        self._client.__exit__()

    def _may_ask(self) -> bool:
        if self.spent >= self.most_requests and not self._warned:
            self._warned = True
            logger.warning(
                "Stopped asking the wiki after %d requests, so the result lacks some of it. A pack has no such limit.",
                self.spent,
            )
        return self.spent < self.most_requests

    def _read(self, reply: Reply) -> dict[str, Any]:
        host = urlsplit(self.address).hostname
        try:
            answer = json.loads(reply.content)
        except ValueError:
            answer = None
        if not isinstance(answer, dict) or not answer.keys() & {"query", "error", "batchcomplete"}:
            raise ServiceError(f"{host} did not answer as a MediaWiki API. Give the address that ends in api.php.")
        if error := answer.get("error"):
            kind = TransientError if error.get("code") in PASSING_ERRORS else ServiceError
            raise kind(f"{host} refused a request: {error.get('info')} ({error.get('code')}).")
        return answer
