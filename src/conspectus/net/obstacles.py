"""Why no connection was made, in plain words and with the way out. The libraries' own words never reach a user."""

import re
import socket
import ssl
from collections.abc import Iterator
from typing import NamedTuple
from urllib.request import getproxies, proxy_bypass

import httpx


class Obstacle(NamedTuple):
    """`suggests_http` is for what a server that has only plain HTTP would cause."""

    cause: str
    remedy: str
    suggests_http: bool = False


UNKNOWN_HOST = Obstacle("its name is not known", "Check your network, and how the address is spelled")
REFUSED = Obstacle("it refuses the connection", "Check your network, and the address with its port", True)
SILENT = Obstacle("it does not answer", "Check your network, or try http:// if it has no HTTPS")
NO_ROUTE = Obstacle("there is no connection to it", "Check your network and any proxy")
NO_HTTPS = Obstacle("it does not speak HTTPS", "Type its address with http://", True)
NO_HANDSHAKE = Obstacle("it broke off the secure connection", "Try again later, or try http:// if it has no HTTPS")
EXPIRED = Obstacle("its certificate is out of date", "Check this computer's clock, or tell the site's owner")
MISNAMED = Obstacle("its certificate is for another name", "Check the address, or tell the site's owner")
UNTRUSTED = Obstacle("its certificate is not trusted", "If you trust its issuer, name that one's file in SSL_CERT_FILE")
NO_PROXY = Obstacle("the proxy does not answer", "Check your network, HTTPS_PROXY and HTTP_PROXY")
PROXY_LOGIN = Obstacle("the proxy wants a login", "Set HTTPS_PROXY like http://name:password@host:port")
PROXY_REFUSAL = Obstacle("the proxy will not or cannot connect to it", "Check the address and HTTPS_PROXY", True)

CERTIFICATE_FAULTS = {9: EXPIRED, 10: EXPIRED, 62: MISNAMED, 64: MISNAMED}  # By OpenSSL's X509_V_ERR codes.
NOT_TLS = re.compile("WRONG_VERSION_NUMBER|RECORD_LAYER_FAILURE|UNKNOWN_PROTOCOL|PACKET_LENGTH_TOO_LONG")


def behind(error: httpx.TransportError, url: httpx.URL) -> Obstacle:
    """Return what a failure to connect to an address comes down to."""
    if isinstance(error, httpx.ProxyError):
        return PROXY_LOGIN if str(error).startswith("407") else PROXY_REFUSAL
    causes = list(_chain(error))
    for cause in causes:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return CERTIFICATE_FAULTS.get(cause.verify_code, UNTRUSTED)
        if isinstance(cause, ssl.SSLError):
            return NO_HTTPS if NOT_TLS.search(str(cause)) else NO_HANDSHAKE
    if getproxies().keys() & {url.scheme, "all"} and not proxy_bypass(url.netloc.decode()):
        return NO_PROXY
    if isinstance(error, httpx.ConnectTimeout):
        return SILENT
    if any(isinstance(cause, socket.gaierror) for cause in causes):
        return UNKNOWN_HOST
    return REFUSED if any(isinstance(cause, ConnectionError) for cause in causes) else NO_ROUTE


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
