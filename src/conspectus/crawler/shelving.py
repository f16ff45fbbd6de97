"""Tidying a map's topics into the shelves of a directory, where a misplaced link is worse than a missing one."""

import re
import unicodedata
from collections.abc import Sequence

from conspectus.documents import Collection
from conspectus.maps.editing.sheet import Sheet
from conspectus.topics import Topic

FEWEST_PAGES = 2
JOINT = re.compile(r" (?:and|und|&) |, ")
ENDING = re.compile(r"(?<=\w{3})(ies|es|en|[seyn])$")


def shelved(topics: Sequence[Topic], pages: Collection) -> tuple[Topic, ...]:
    """Return the topics without those that repeat the pages' title, each with only the pages that use its name.

    A narrower topic's pages stay, and so do a concept's, whose name comes from the knowledge.
    """
    sheet, texts = Sheet(topics), {page.id: "".join(_words(f"{page.title} {page.text}")) for page in pages}
    for topic in topics:
        if not topic.uri:
            mention = _mention(topic)
            sheet.documents[topic.id] = {id_ for id_ in topic.documents if mention.search(texts[id_])}
    for topic in topics:
        sheet.put(topic.id, sheet.documents[topic.id])
    for topic in topics:
        own = sheet.documents[topic.id]
        is_all_of_another = any(own == sheet.documents[upper] for upper in sheet.broader[topic.id])
        if len(own) < FEWEST_PAGES or is_all_of_another or _repeats(topic.name, pages.title):
            sheet.delete(topic.id)
    return sheet.finished() or tuple(topics)


def _repeats(name: str, title: str) -> bool:
    """A title that joins two subjects leaves each a topic of its own."""
    return not JOINT.search(title) and set(_stems(name)) <= set(_stems(title))


def _mention(topic: Topic) -> re.Pattern[str]:
    """Return a pattern for a topic's names in a text without spaces, where "file system" is "filesystem"."""
    names = [part for name in (topic.name, *topic.aliases) for part in JOINT.split(name)]
    return re.compile("|".join(r"\w{0,3}".join(_stems(name)) for name in names))


def _stems(text: str) -> list[str]:
    return [ENDING.sub("", word) for word in _words(text)]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold())))
