"""Wording that the exports share."""

import re

from conspectus.documents import Document
from conspectus.topics import MapData, Topic

HEADING_LENGTH = 220
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    """Return the text without line breaks and control characters, which steer a terminal and are illegal in XML."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def counted(number: int, noun: str) -> str:
    """Return "1 topic" or "1,200 topics"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def title_of(topic_map: MapData) -> str:
    """Return a heading for the map, also when it has no title."""
    return one_line(topic_map.title) or "Topic map"


def definition_of(topic: Topic) -> tuple[str, str]:
    """Return a topic's definition and the credit that must go with it; either may be empty."""
    return one_line(str(topic.extra.get("definition") or "")), one_line(str(topic.extra.get("credit") or ""))


def heading_of(document: Document) -> str:
    """Return a document's title, or else the start of its text, or else its id."""
    if title := one_line(document.title):
        return title
    text = one_line(document.text)
    return f"{text[:HEADING_LENGTH]}…" if len(text) > HEADING_LENGTH else text or f"Document {one_line(document.id)}"
