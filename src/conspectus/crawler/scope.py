"""Which links belong to a crawl."""

from collections.abc import Callable, Iterable

from conspectus.crawler import traps, urls
from conspectus.crawler.fetching import PRIVATE
from conspectus.crawler.pages import Page

ELSEWHERE = "on other sites"


class Scope:
    """The starting sites, or any. `refused` has the reason for each link that was left out, by its address's hash."""

    def __init__(self, starts: Iterable[str], permits: Callable[[str, str], bool], *, any_site: bool = False) -> None:
        self.sites, self.refused = set(map(urls.site, starts)), dict[int, str]()
        self._permits, self._any_site = permits, any_site

    def __contains__(self, url: str) -> bool:
        return self._any_site or urls.site(url) in self.sites

    def is_within(self, sites: Iterable[str]) -> bool:
        """Tell whether these are all the sites that the crawl may visit."""
        return not self._any_site and self.sites.issubset(sites)

    def allows(self, source: str, url: str) -> bool:
        """Tell whether a link from one address to another may be followed."""
        reason = ELSEWHERE if url not in self else PRIVATE if not self._permits(source, url) else traps.refusal(url)
        if reason:
            self.refused[hash(url)] = reason
        return not reason

    def trimmed(self, page: Page) -> Page:
        """Return the page with only the links that may be followed."""
        return page.with_links(lambda url: self.allows(page.url, url))
