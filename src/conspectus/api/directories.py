"""The map of a crawl's pages, made to be read as a web directory."""

from dataclasses import replace
from typing import Any

from conspectus.api.maps import TopicMap, build_map
from conspectus.crawler.openings import opening, unnumbered
from conspectus.crawler.shelving import shelved
from conspectus.documents import Collection


def build_directory(pages: Collection, **settings: Any) -> TopicMap:
    """Return the map of some web pages, each filed and described by its title and opening. Settings are `build_map`'s.

    A long page mentions nearly everything, so whole texts give topics that hold most pages and tell nothing.
    """
    texts = {page.id: page.text for page in pages}
    briefs = tuple(replace(page, title=unnumbered(page.title), text=opening(page.text)) for page in pages)
    built = build_map(replace(pages, documents=briefs), **settings)
    whole = tuple(replace(page, text=texts[page.id]) for page in built.documents)
    return replace(built, topics=shelved(built.topics, pages), documents=replace(built.documents, documents=whole))
