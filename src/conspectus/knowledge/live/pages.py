"""A live wiki's pages, asked for in batches and remembered."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from conspectus.knowledge.interface import ALIAS, LOOSE, TITLE
from conspectus.knowledge.live.api import Api, batches
from conspectus.knowledge.wiki import markup, titles
from conspectus.knowledge.wiki.titles import CATEGORY

MOST_LEADS = 20  # In one reply.
MARKS = {"prop": "pageprops", "ppprop": "disambiguation|hiddencat"}
CATEGORIES = MARKS | {"prop": "pageprops|categories", "clshow": "!hidden", "cllimit": "max"}
DETAILS = CATEGORIES | {"prop": "pageprops|categories|extracts", "exintro": 1, "explaintext": 1, "exlimit": "max"}


@dataclass
class Page:
    """What is known of an article or a category so far. It is `marked` if it disambiguates or is hidden."""

    id: str
    marked: bool = False
    detailed: bool = False
    lead: str = ""
    categories: dict[str, None] = field(default_factory=dict)
    aliases: dict[str, None] = field(default_factory=dict)

    @property
    def is_concept(self) -> bool:
        """Whether the page is about something, and is no list or part of the wiki's upkeep."""
        if self.id.startswith(CATEGORY):
            return not self.marked and not titles.is_maintenance(self.id.removeprefix(CATEGORY))
        return not (self.marked or titles.is_list(self.id) or markup.is_disambiguation(self.id, "", self.lead))


class Arrival(NamedTuple):
    """The page that a title leads to, and whether the title is its own, an alias or a loose name."""

    page: Page
    named: int


class Pages:
    """`known` holds every page that any reply has named, by id."""

    def __init__(self, api: Api) -> None:
        self.api = api
        self.known: dict[str, Page] = {}
        self._arrivals: dict[str, Arrival | None] = {}

    def find(self, asked: Iterable[str]) -> dict[str, Arrival]:
        """Return where the titles that exist lead, at fifty a request."""
        asked = list(dict.fromkeys(asked))
        self._ask([title for title in asked if title not in self._arrivals], MARKS)
        return {title: arrival for title in asked if (arrival := self._arrivals.get(title))}

    def details(self, asked: Iterable[str]) -> dict[str, Page]:
        """Return the pages that exist, with their categories and, of articles, their leads."""
        asked = list(dict.fromkeys(asked))
        new = [title for title in asked if self._lacks_details(title)]
        self._ask([title for title in new if not title.startswith(CATEGORY)], DETAILS, MOST_LEADS)
        self._ask([title for title in new if title.startswith(CATEGORY)], CATEGORIES)
        return {title: arrival.page for title in asked if (arrival := self._arrivals.get(title))}

    def search(self, words: str, limit: int) -> list[Page]:
        """Return the articles that hold all the words, best first."""
        search = {"generator": "search", "gsrsearch": words, "gsrwhat": "text", "gsrlimit": min(limit, MOST_LEADS)}
        found = []
        for reply in self.api.query(most=1, **search, **DETAILS):
            self._note(reply, [], detailed=True)
            found += sorted(_existing(reply), key=lambda page: page.get("index", 0))
        return [self.known[_id(page)] for page in found]

    def _lacks_details(self, title: str) -> bool:
        arrival = self._arrivals.get(title)
        return not arrival.page.detailed if arrival else title not in self._arrivals

    def _ask(self, asked: list[str], properties: dict[str, Any], *size: int) -> None:
        for batch in batches((title for title in asked if title and "|" not in title), *size):
            for reply in self.api.query(titles="|".join(batch), redirects=1, **properties):
                self._note(reply, batch, detailed=properties is not MARKS)

    def _note(self, reply: dict[str, Any], asked: list[str], *, detailed: bool) -> None:
        pages = {}
        for data in _existing(reply):
            page = pages[data["title"]] = self.known.setdefault(_id(data), Page(_id(data)))
            page.marked |= bool(data.get("pageprops"))
            page.detailed |= detailed
            page.lead = markup.excerpt(data.get("extract", ""), markup.LEAD_LENGTH) or page.lead
            names = (category["title"].partition(":")[2] for category in data.get("categories", ()))
            page.categories.update(dict.fromkeys(name for name in names if not titles.is_maintenance(name)))
            self._arrivals[page.id] = Arrival(page, TITLE)
        normal = {step["from"]: step["to"] for step in reply.get("normalized", ())}
        redirects = {step["from"]: step for step in reply.get("redirects", ())}
        for title in asked:
            self._arrivals[title] = _arrival(normal.get(title, title), redirects, pages)


def _arrival(title: str, redirects: dict[str, Any], pages: dict[str, Page]) -> Arrival | None:
    target, named = title, TITLE
    for _ in redirects:  # A chain is no longer than this, unless it is a loop.
        if step := redirects.get(target):
            target, named = step["to"], min(named, LOOSE if "tofragment" in step else ALIAS)
    if named == ALIAS and target in pages:
        pages[target].aliases[title] = None
    return Arrival(pages[target], named) if target in pages else None


def _existing(reply: dict[str, Any]) -> Iterator[dict[str, Any]]:
    return (page for page in reply.get("pages", {}).values() if "pageid" in page and page["ns"] in (0, 14))


def _id(page: dict[str, Any]) -> str:
    return CATEGORY + page["title"].partition(":")[2] if page["ns"] else str(page["title"])
