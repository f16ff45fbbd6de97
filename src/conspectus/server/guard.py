"""What every request must pass, and the headers of every reply.

Any site that the user visits can make their browser send requests here. Such a request has a foreign Origin or, if
the site has pointed its own name at this machine, a foreign Host.
"""

import ipaddress
import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from conspectus.server.routes.parts import failure

MEGABYTE = 1_000_000
JSON_BYTES = MEGABYTE
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


@dataclass(frozen=True)
class Access:
    """Who may ask, and for how much. Beside this machine's own addresses, a request's Host may be one of `names`."""

    upload_megabytes: int
    names: tuple[str, ...] = ()
    token: str | None = None


def is_loopback(host: str) -> bool:
    """Tell whether a name or an address can only be this machine's."""
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


class Guard:
    """ASGI middleware."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        reply = None
        if scope["type"] == "http":
            request = Request(scope)
            reply = self._foreign(request) or self._unknown(request) or self._too_large(request)
        await (reply or self.app)(scope, receive, with_headers)

    def _foreign(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self._is_ours(_name_in(host)):
            return failure(403, "This is not Conspectus's address. Use the one that it printed when it started.")
        from_elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if origin not in (None, f"http://{host}", f"https://{host}") or (from_elsewhere and _is_api(request)):
            return failure(403, "Conspectus takes no requests from other sites' pages.")
        return None

    def _is_ours(self, name: str) -> bool:
        """No site can make a bare address its own, so beyond loopback any may stand."""
        return is_loopback(name) or name in self.access.names or bool(self.access.token and _address(name))

    def _unknown(self, request: Request) -> Response | None:
        """The token comes as a bearer's or in a cookie, which a first visit with `?token=` sets."""
        if not (token := self.access.token):
            return None
        cookie, bearer = f"conspectus-{request.scope['server'][1]}", request.headers.get("authorization", "")
        if request.method == "GET" and _same(request.query_params.get("token", ""), token):
            reply = RedirectResponse("/", 303)
            reply.set_cookie(cookie, token, httponly=True, samesite="lax")
            return reply
        if _same(request.cookies.get(cookie, ""), token) or _same(bearer, f"Bearer {token}"):
            return None
        return failure(401, "This app needs its token. Open the address that Conspectus printed when it started.")

    def _too_large(self, request: Request) -> Response | None:
        """The HTTP server reads no more of a body than its stated length, so that is all there is to check."""
        if "transfer-encoding" in request.headers:
            return failure(411, "State the length of the request's body.")
        is_upload = request.headers.get("content-type", "").startswith("multipart/")
        limit = self.access.upload_megabytes * MEGABYTE if is_upload else JSON_BYTES
        if int(request.headers.get("content-length", 0)) > limit:
            remedy = " Send fewer files at once, or start the app with a higher --upload-limit." * is_upload
            return failure(413, f"This request is over the limit of {limit // MEGABYTE:,} MB.{remedy}")
        return None


def _is_api(request: Request) -> bool:
    return str(request.scope["path"]).startswith("/api/")


def _same(given: str, wanted: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), wanted.encode())


def _name_in(host: str) -> str:
    try:
        return "" if "@" in host else urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
