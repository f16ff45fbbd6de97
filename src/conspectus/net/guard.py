"""Keeping requests that strangers steer away from private and loopback addresses."""

import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Self
from urllib.request import getproxies, proxy_bypass

import httpx

from conspectus.net.failures import PrivateAddressError, UnreachableError
from conspectus.net.obstacles import UNKNOWN_HOST

Address = IPv4Address | IPv6Address
HOLDING_IPV4 = [ip_network("::/96"), ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96")]


def is_public(address: Address) -> bool:
    """Tell whether the address is one of the open internet."""
    if isinstance(address, IPv6Address):
        holds_ipv4 = any(address in network for network in HOLDING_IPV4)
        address = IPv4Address(address.packed[-4:]) if holds_ipv4 else address.sixtofour or address
    is_site_local = isinstance(address, IPv6Address) and address.is_site_local
    return address.is_global and not (address.is_multicast or address.is_reserved or is_site_local)


class Guard(httpx.BaseTransport):
    """A transport that looks a host up, checks its addresses, and connects to the very ones that it checked.

    A server that the user `typed` may be private, if it is so from the start.
    """

    def __init__(self, typed: Iterable[str] = ()) -> None:
        servers = {url.netloc: url for url in map(httpx.URL, typed)}
        self._private = {netloc for netloc, url in servers.items() if not all(map(is_public, _addresses(url)))}
        self._typed = set(servers)

    def open(self) -> Self:
        """Load the certificates and the proxies, so that a fault in them shows before any request."""
        # Hosts may share an address, so a connection that was verified for one must not be kept for another.
        limits, proxies = httpx.Limits(max_keepalive_connections=0), getproxies()
        self._direct, self._proxies = httpx.HTTPTransport(limits=limits), dict[str, httpx.HTTPTransport]()
        for scheme in ("http", "https"):
            if proxy := proxies.get(scheme) or proxies.get("all"):
                address = proxy if "://" in proxy else f"http://{proxy}"
                self._proxies[scheme] = httpx.HTTPTransport(proxy=address, limits=limits)
        return self

    def permits(self, source: str, target: str) -> bool:
        """Tell whether a page may send us to an address: a public one may not, even to a server that was typed."""
        return not self._private or self._is_private(source) or not self._is_private(target)

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        url, addresses = request.url, _addresses(request.url)
        if url.netloc not in self._private and not all(map(is_public, addresses)):
            raise PrivateAddressError(f"{url.host} is a private address.")
        proxy = self._proxies.get(url.scheme)
        if proxy and not proxy_bypass(url.netloc.decode()) and (addresses or url.netloc in self._typed):
            return proxy.handle_request(request)
        if not addresses:
            raise UnreachableError(url.host, UNKNOWN_HOST)
        for address in addresses[:-1]:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return self._send(request, address)
        return self._send(request, addresses[-1])

    def _send(self, request: httpx.Request, address: Address) -> httpx.Response:
        extensions = request.extensions | {"sni_hostname": request.url.raw_host.decode()}
        url = request.url.copy_with(host=str(address))
        return self._direct.handle_request(
            httpx.Request(request.method, url, headers=request.headers, stream=request.stream, extensions=extensions)
        )

    def _is_private(self, url: str) -> bool:
        return url.split("/", 3)[2].encode() in self._private


def _addresses(url: httpx.URL) -> list[Address]:
    try:
        found = socket.getaddrinfo(url.raw_host.decode(), url.port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return []
    return list(dict.fromkeys(ip_address(entry[4][0]) for entry in found))
