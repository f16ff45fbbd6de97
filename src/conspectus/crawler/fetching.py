"""Fetching as a good citizen: by each server's rules, at its pace, and never at a private address."""

from collections.abc import Callable, Iterable
from http import HTTPStatus
from typing import NamedTuple, Self

from conspectus.crawler import urls
from conspectus.crawler.sites import BUSY, Site
from conspectus.errors import ServiceError
from conspectus.net import Client, Reply, TransientError, UnreachableError
from conspectus.net.failures import PrivateAddressError, TooLargeError
from conspectus.net.guard import Guard

TIMEOUT = 15.0
LARGEST = 10_000_000
MOST_REDIRECTS = 5
RULES_PATIENCE = 3
PRIVATE, UNREACHABLE = "at a private address", "unreachable"
FAULTS: dict[type, str] = {TransientError: "too slow or cut off", TooLargeError: "too large"}


class Result(NamedTuple):
    """What came of one request: a reply, or a few words on the `failure`. `again` is for a failure that may pass."""

    url: str
    reply: Reply | None = None
    failure: str = ""
    again: bool = False


class Fetcher:
    """Within a `with` block, fetches from any number of servers, each in one thread at a time."""

    def __init__(self, delay: float, typed: Iterable[str]) -> None:
        self.delay, self.guard = delay, Guard(typed)
        self.sites: dict[str, Site] = {}
        self._guessed: dict[str, set[str]] = {}  # By their origin, the addresses that were typed without a scheme.
        self._without_https: dict[str, str] = {}  # Those origins that have turned out not to exist, and how.
        accept = "text/html, application/xhtml+xml, application/pdf;q=0.9, */*;q=0.1"
        self._client = Client(timeout=TIMEOUT, max_bytes=LARGEST, accept=accept, guard=self.guard)

    def __enter__(self) -> Self:
        self._client.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._client.__exit__()

    def site(self, url: str) -> Site:
        """Return the server of an address."""
        if (origin := urls.origin(url)) not in self.sites:
            self.sites[origin] = Site(origin, self.delay)
        if isinstance(url, urls.Guessed):
            self._guessed.setdefault(origin, set()).add(url)
        return self.sites[origin]

    def read_rules(self, site: Site) -> None:
        """Ask once for robots.txt. While it cannot be had, nothing may be fetched."""
        url, reply = f"{site.origin}/robots.txt", None
        try:
            for _ in range(MOST_REDIRECTS + 1):
                reply = self._client.once(url, delay=self.delay)
                if (target := self.redirect(reply)) is None:
                    break
                url = target
        except PrivateAddressError:
            site.closed = PRIVATE if reply is None else "its robots.txt leads to a private address"
        except ServiceError as error:
            suggests_http = reply is None and isinstance(error, UnreachableError) and error.obstacle.suggests_http
            if suggests_http and site.origin in self._guessed:
                self._without_https[site.origin] = _cause(error)
                site.set_rules(None)
            else:
                site.back_off(_cause(error), patience=RULES_PATIENCE)
        else:
            if reply and (reply.status in BUSY or reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR):
                site.back_off(f"its robots.txt answered {reply.status}", reply.retry_after, RULES_PATIENCE)
            else:
                site.set_rules(reply)

    def request(self, url: str) -> Result:
        """Ask once for an address that its server allows."""
        site = self.site(url)
        if site.origin in self._without_https:
            return self._to_http(url, site.origin)
        try:
            reply = self._client.once(url, delay=site.delay)
        except PrivateAddressError:
            return Result(url, failure=PRIVATE)
        except UnreachableError as error:
            site.back_off(_cause(error))
            return Result(url, failure=UNREACHABLE, again=True)
        except ServiceError as error:
            return Result(url, failure=FAULTS.get(type(error), "malformed"))
        if reply.status in BUSY:
            site.back_off(f"it keeps answering {reply.status}", reply.retry_after)
            return Result(url, failure=f"answered {reply.status}", again=True)
        site.answered()
        if not reply.ok and not reply.location:
            return Result(url, failure=f"answered {reply.status}")
        return Result(url, Reply(str(url), reply.status, reply.headers, reply.content))

    def redirect(self, reply: Reply) -> str | None:
        """Return where a reply sends us, if it does and may."""
        target = urls.resolved(reply.location, reply.url) if reply.location else None
        return target if target and self.guard.permits(reply.url, target) else None

    def follow(self, url: str, allows: Callable[[str, str], bool] = lambda url, target: True) -> Result:
        """Return the reply at the end of an address's redirects, waiting as long as the servers want."""
        for _ in range(MOST_REDIRECTS + 1):
            site = self.site(url)
            while site.needs_rules:
                self.read_rules(site)
            if refusal := site.refusal(url, [urls.as_linked(url)]):
                return Result(url, failure=refusal)
            result = self.request(url)
            if result.reply and result.reply.location:
                if (target := self.redirect(result.reply)) is None or not allows(url, target):
                    break
                url = url if target == url else target  # A server may only have added an id that we leave out.
            elif not result.again:
                return result
        return Result(url, failure=result.failure or "redirected to no page")

    def _to_http(self, url: str, origin: str) -> Result:
        """Send a guessed address on to plain HTTP as a redirect would, so that every rule holds there too."""
        if url not in self._guessed[origin]:
            return Result(url, failure=self._without_https[origin])
        location = urls.as_linked(url).replace("https", "http", 1)
        return Result(url, Reply(str(url), HTTPStatus.TEMPORARY_REDIRECT, {"location": location}, b""))


def _cause(error: ServiceError) -> str:
    if isinstance(error, UnreachableError):
        return f"{error.obstacle.cause}. {error.obstacle.remedy}"
    return str(error).partition(". ")[0].rstrip(".").replace("Cannot", "cannot", 1)
