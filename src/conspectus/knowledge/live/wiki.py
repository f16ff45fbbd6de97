"""A live wiki as knowledge."""

from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import urljoin

from conspectus.errors import ServiceError
from conspectus.knowledge.interface import About, Category, Concept, Entry, Knowledge, Passage
from conspectus.knowledge.live.api import Api, api_address
from conspectus.knowledge.live.pages import Page, Pages
from conspectus.knowledge.live.senses import look_up
from conspectus.knowledge.names import closest, name_key, neighbourhoods
from conspectus.knowledge.wiki import titles
from conspectus.knowledge.wiki.definitions import definition
from conspectus.knowledge.wiki.titles import CATEGORY

SEARCHED_TERMS = (3, 1)  # A wiki's search wants every term, so fewer are tried when that finds nothing.


class LiveWiki(Knowledge):
    """The wiki behind an API. Past `most_requests` it warns, and answers only from what it has already read."""

    sparing = True

    def __init__(self, spec: str, most_requests: int | None = None) -> None:
        self.api = Api(api_address(spec), most_requests)
        self._pages = Pages(self.api)
        try:
            site = next(self.api.query(meta="siteinfo"), {}).get("general")
            if not site:
                raise ServiceError("The wiki did not describe itself. Give the address that ends in api.php.")
        except ServiceError:
            self.close()
            raise
        self._address = urljoin(self.api.address, site["server"] + site["articlepath"])
        credit = titles.credit(site["sitename"], self._address)
        self.about = About(site["sitename"], "wiki", site["lang"].split("-")[0], credit)

    def concepts(self, ids: Iterable[str]) -> dict[str, Concept]:
        ids = list(ids)
        found = self._pages.details(ids)
        filed = {CATEGORY + name for page in self._pages.known.values() for name in page.categories}
        found = {
            id_: page
            for id_ in ids
            if (page := found.get(id_, Page(id_) if id_ in filed else None)) and page.is_concept
        }
        mains = self._main_articles()
        own = {id_: mains.get(page.id, page) for id_, page in found.items()}
        wanted = {page.id for page in own.values()}
        merged = self._pages.details(category for category, article in mains.items() if article.id in wanted)
        above = {mains[id_].id: list(category.categories) for id_, category in merged.items()}
        return {id_: self._concept(page, above.get(page.id, []), mains) for id_, page in own.items()}

    def lookup(self, phrases: Mapping[str, str]) -> dict[str, Entry]:
        return look_up(self._pages, phrases, self.about.language)

    def neighbours(self, ids: Iterable[str]) -> dict[str, bytes]:
        found = self._pages.details(ids)
        near = [[page.id, *(CATEGORY + name for name in page.categories)] for page in found.values()]
        return dict(zip(found, neighbourhoods(near), strict=True))

    def search(self, terms: Sequence[str], limit: int = 20) -> list[Passage]:
        for words in dict.fromkeys(" ".join(titles.words(" ".join(terms[:count])))[:300] for count in SEARCHED_TERMS):
            if words and (pages := [page for page in self._pages.search(words, limit) if page.is_concept]):
                return [Passage(page.id, page.id, "", page.lead, 1 / rank) for rank, page in enumerate(pages, 1)]
        return []

    def passages(self, ids: Iterable[str]) -> dict[str, list[Passage]]:
        found = self._pages.details(id_ for id_ in ids if not id_.startswith(CATEGORY))
        return {id_: [Passage(page.id, page.id, "", page.lead, 0.0)] for id_, page in found.items() if page.is_concept}

    def categories(self, names: Iterable[str], *, members: bool = True) -> dict[str, Category]:
        ids = {name: CATEGORY + titles.normal(name.removeprefix(CATEGORY)) for name in names}
        pages, mains, found = self._pages.details(ids.values()), self._main_articles(), {}
        for name, id_ in ids.items():
            page = pages.get(id_, Page(id_))
            children, articles = self._members(page.id) if members and page.is_concept else ((), ())
            if page.is_concept and (id_ in pages or children or articles):
                concept, uri = mains.get(page.id, page).id, titles.address(self._address, page.id)
                parents = tuple(sorted(page.categories))
                found[name] = Category(page.id.removeprefix(CATEGORY), concept, uri, parents, children, articles)
        return found

    def nearest_categories(self, name: str, limit: int = 5) -> list[str]:
        words, names = " ".join(titles.words(name)), list[str]()
        by_text = {"srsearch": words, "srnamespace": 14, "srwhat": "text", "srlimit": 50, "srprop": ""}
        by_start = {"acprefix": titles.normal(words)[:5], "acmin": 1, "aclimit": "max"}
        for reply in self.api.query(most=1, list="search|allcategories", **by_text, **by_start) if words else ():
            names += [page["title"].partition(":")[2] for page in reply.get("search", ())]
            names += [category["*"] for category in reply.get("allcategories", ())]
        return closest(name, [found for found in names if not titles.is_maintenance(found)], limit)

    def close(self) -> None:
        self.api.close()

    def _main_articles(self) -> dict[str, Page]:
        """Return, by category, the article of the same name among those that have been read."""
        articles = [page for page in self._pages.known.values() if page.is_concept and not page.id.startswith(CATEGORY)]
        language = self.about.language
        return {
            CATEGORY + name: page
            for page in articles
            for name in page.categories
            if name_key(name, language) == name_key(page.id, language)
        }

    def _concept(self, page: Page, above: list[str], mains: Mapping[str, Page]) -> Concept:
        parents = (CATEGORY + name for name in (*page.categories, *above))
        return Concept(
            id=page.id,
            name=titles.name(page.id),
            uri=titles.address(self._address, page.id),
            aliases=tuple(page.aliases),
            definition=definition(page.lead, self.about.language),
            broader=tuple(sorted({mains[id_].id if id_ in mains else id_ for id_ in parents} - {page.id})),
            topical=titles.is_topical(page.id),
        )

    def _members(self, id_: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        replies = self.api.query(list="categorymembers", cmtitle=id_, cmnamespace="0|14", cmlimit="max")
        members = [member for reply in replies for member in reply.get("categorymembers", ())]
        children = (member["title"].partition(":")[2] for member in members if member["ns"] == 14)
        articles = (member["title"] for member in members if member["ns"] == 0)
        return (
            tuple(sorted(name for name in children if not titles.is_maintenance(name))),
            tuple(sorted(title for title in articles if Page(title).is_concept)),
        )
