"""The ways in which addresses were linked. robots.txt may forbid one of them, and allow another."""

from collections.abc import Collection, Iterable

from conspectus.crawler import urls
from conspectus.crawler.graph import Graph


class Spellings:
    """Holds only the addresses that no link has yet spelled as they are requested, which are few on most sites."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._linked, self._barred = graph, dict[str, set[str]](), set[str]()

    def of(self, url: str) -> Collection[str]:
        """Return the spellings of which robots.txt must allow one."""
        return self._linked.get(url, (str(url),))

    def bar(self, url: str) -> None:
        """Note that robots.txt forbids an address as it was linked so far."""
        if url in self._linked:
            self._barred.add(url)

    def add(self, links: Iterable[str]) -> int:
        """Take in links before the graph does. Open the barred addresses that have a new spelling, and count them."""
        barred = len(self._barred)
        for url in sorted(links, key=lambda url: not isinstance(url, urls.Respelled)):
            if isinstance(url, urls.Respelled) and url not in self._graph:
                self._linked.setdefault(url, set()).add(url.linked)
            elif url in self._linked and urls.as_linked(url) not in self._linked[url]:
                self._respell(url)
        return barred - len(self._barred)

    def _respell(self, url: str) -> None:
        if url in self._barred:
            self._barred.remove(url)
            self._graph.reopen(url)
        if not isinstance(url, urls.Respelled):
            del self._linked[url]
        elif self._graph.is_open(url):
            self._linked[url].add(url.linked)
