"""One request and its reply, within a limit of time and of size."""

import threading
import time
import zlib
from concurrent.futures import Future

import httpx

from conspectus.errors import ServiceError
from conspectus.net import obstacles
from conspectus.net.failures import TooLargeError, TransientError, UnreachableError
from conspectus.net.replies import Reply

COMPRESSED = {"gzip", "x-gzip", "deflate"}
GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


def exchange(http: httpx.Client, request: httpx.Request, *, timeout: float, max_bytes: int) -> Reply:
    """Return the reply, whatever its status, if all of it arrives within `timeout` seconds.

    httpx times each read alone, so a server that sends a byte now and then would hold it for ever.
    Hence the work runs in a thread, for which we can stop waiting.
    """
    outcome: Future[Reply] = Future()

    def work() -> None:
        try:
            outcome.set_result(_receive(http, request, time.monotonic() + timeout, max_bytes))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    host = request.url.host
    try:
        return outcome.result(timeout)
    except (httpx.ProxyError, httpx.ConnectError, httpx.ConnectTimeout) as error:
        raise UnreachableError(host, obstacles.behind(error, request.url)) from None
    except (TimeoutError, httpx.TimeoutException):
        raise TransientError(f"{host} did not send its reply within {timeout:g} seconds. Try again later.") from None
    except (httpx.HTTPError, zlib.error):
        raise TransientError(f"{host} sent a broken or cut-off reply. Try again later.") from None
    except (httpx.InvalidURL, ValueError):
        raise ServiceError(f"Cannot fetch from {host}: the address, or one that it leads to, is malformed.") from None


def _receive(http: httpx.Client, request: httpx.Request, deadline: float, max_bytes: int) -> Reply:
    response, content = http.send(request, stream=True), bytearray()
    try:
        for chunk in response.iter_raw():
            content += chunk
            _check_size(content, max_bytes, request)
            if time.monotonic() > deadline:
                raise TimeoutError
    finally:
        response.close()
    body = bytes(content)
    if body and response.headers.get("content-encoding", "").lower() in COMPRESSED:
        body = _inflate(body, max_bytes, request)
    return Reply(str(request.url.copy_with(userinfo=b"")), response.status_code, dict(response.headers), body)


def _inflate(packed: bytes, max_bytes: int, request: httpx.Request) -> bytes:
    """Unpack no more than the limit; httpx would unpack a compression bomb whole."""
    inflater = zlib.decompressobj(GZIP_OR_ZLIB)
    content = inflater.decompress(packed, max_bytes + 1)
    _check_size(content, max_bytes, request)
    if not inflater.eof:
        raise zlib.error("cut off")
    return content


def _check_size(content: bytes | bytearray, max_bytes: int, request: httpx.Request) -> None:
    if len(content) > max_bytes:
        raise TooLargeError(f"{request.url.host} sent more than the limit of {max_bytes / 1e6:g} MB.")
