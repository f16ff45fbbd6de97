"""A fetched page as plain data."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple


class Link(NamedTuple):
    """Where a link leads, its own words, and those around it."""

    url: str
    anchor: str = ""
    context: str = ""


class LinkList(NamedTuple):
    """Links that stand together, in a list, a table or a section. They tend to lead to pages of one kind."""

    heading: str
    is_menu: bool
    links: tuple[Link, ...]


@dataclass(frozen=True)
class Page:
    """`blocks` are the headings, paragraphs and cells outside the menus. `scripted` is for a page with scripts."""

    url: str
    title: str = ""
    blocks: tuple[str, ...] = ()
    lists: tuple[LinkList, ...] = ()
    noindex: bool = False
    scripted: bool = False

    def targets(self) -> Iterator[str]:
        """Yield the addresses that the page links to."""
        return (link.url for list_ in self.lists for link in list_.links)

    def with_links(self, is_wanted: Callable[[str], bool]) -> "Page":
        """Return the page with only the links to some addresses."""
        lists = (
            list_._replace(links=tuple(link for link in list_.links if is_wanted(link.url))) for list_ in self.lists
        )
        return replace(self, lists=tuple(list_ for list_ in lists if list_.links))
