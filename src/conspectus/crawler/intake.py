"""All that a crawl knows. It follows from the results of the requests, so the journal can restore it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from conspectus.crawler import contents, traps, urls
from conspectus.crawler.fetching import FAULTS, MOST_REDIRECTS, UNREACHABLE, Result
from conspectus.crawler.pages import Page
from conspectus.crawler.scope import Scope
from conspectus.crawler.sites import FORBIDDEN
from conspectus.crawler.spellings import Spellings
from conspectus.crawler.strategies import Strategy
from conspectus.crawler.subject import DULL
from conspectus.net import Reply
from conspectus.readers.records import UnreadableError

ATTEMPTS = 3
NEAR = 0.45  # A page with this likeness is near enough to the subject to be no part of a trap.
SHELL_WORDS = 30  # A page with scripts, no links and fewer words than this is filled in by the browser.
NEEDS_SCRIPTS = "in need of JavaScript"


class Intake:
    """`titles` has the pages that may be kept, by their address, and `skips` counts the others by reason."""

    def __init__(self, strategy: Strategy, starts: Sequence[str], scope: Scope) -> None:
        self.strategy, self.graph, self.scope = strategy, strategy.graph, scope
        self.requests = self.promising = 0
        self.titles: dict[str, str] = {}
        self.skips = Counter[str]()
        self._traps, self._starts = traps.Traps(), set(starts)
        self._hops, self._attempts = Counter[str](), Counter[str]()
        self._urgent = list(starts)  # Then come redirects' targets, and addresses to ask for again.
        self.spellings = Spellings(self.graph)
        self._meet(starts)
        for url in starts:
            self.graph.node(url)

    def has_links(self) -> bool:
        """Tell whether any address is open."""
        return any(self.graph.open)

    def ranking(self) -> Iterator[str]:
        """Yield the open addresses, best first."""
        self._urgent = [url for url in self._urgent if self.graph.is_open(url)]
        yield from self._urgent
        yield from self.strategy.ranking()

    def refusal(self, url: str) -> str:
        """Return why an address is not worth a request, if it is not."""
        if url in self._starts:
            return ""
        return "too far from any good page" if self._traps.is_far(url) else self._traps.refusal(url)

    def take(self, url: str) -> None:
        """Note that the address is being fetched."""
        self.strategy.take(url)

    def drop(self, url: str, reason: str) -> None:
        """Note that the address will not be fetched."""
        self.graph.close(url)
        self.skips[reason] += 1
        if reason == FORBIDDEN:
            self.spellings.bar(url)

    def add(self, result: Result, *, is_old: bool = False, is_example: bool = False) -> None:
        """Take in what came of a request. One that `is_old` is of an earlier run."""
        url, reply = result.url, result.reply
        self.graph.close(url)
        self.requests += not is_example and result.failure != UNREACHABLE
        self._attempts[url] += not is_old and (result.again or bool(reply and reply.location))
        if result.again and self._attempts[url] < ATTEMPTS:
            self._hurry(url)
        elif reply is None:
            self._skip(url, result.failure, traps.COSTLY if result.failure in FAULTS.values() else 0)
        elif reply.location:
            self._add_redirect(url, urls.resolved(reply.location, url))
        else:
            self._add_reply(reply)

    def _add_redirect(self, url: str, target: str | None) -> None:
        self._meet([target] if target else [])
        if target and url in self._starts:
            self._starts.add(target)
            self.scope.sites.add(urls.site(target))
        if target == url and self._attempts[url] < 2:  # The server has set a cookie, or an id that we leave out.
            self._hurry(url)
        elif not target or not self.scope.allows(url, target):
            self._skip(url, "redirected out of the crawl")
        elif self._hops[url] >= MOST_REDIRECTS or (self._attempts[target] and not self.graph.is_open(target)):
            self._skip(url, "redirected in a loop", traps.COSTLY)
        elif self.graph.is_open(target):
            self._hops[target] = self._hops[url] + 1
            self._traps.note_redirect(url, target)
            self.strategy.redirect(url, target)
            self._hurry(target)
        else:
            self._skip(url, "duplicates", 1)

    def _add_reply(self, reply: Reply) -> None:
        try:
            page = contents.page_of(reply)
        except UnreadableError as error:
            return self._skip(reply.url, str(error), 1)
        if page.scripted and not page.lists and sum(len(block.split()) for block in page.blocks) < SHELL_WORDS:
            return self._skip(page.url, NEEDS_SCRIPTS, 1)
        if self._traps.is_duplicate(page):
            return self._skip(page.url, "duplicates", 1)
        return self._add_page(self.scope.trimmed(page))

    def _add_page(self, page: Page) -> None:
        self._meet(page.targets())
        likeness = self.strategy.add(page).likeness
        self._traps.note_page(page, is_good=likeness > NEAR)
        self.promising += likeness > DULL
        if page.noindex:
            self.skips["marked noindex"] += 1
        else:
            self.titles[page.url] = page.title

    def _meet(self, links: Iterable[str]) -> None:
        if reopened := self.spellings.add(links):
            self.skips -= Counter({FORBIDDEN: reopened})

    def _hurry(self, url: str) -> None:
        self.graph.reopen(url)
        self._urgent.append(url)

    def _skip(self, url: str, reason: str, waste: int = 0) -> None:
        self.skips[reason] += 1
        self.strategy.miss(url)
        if waste:
            self._traps.note(url, waste)
