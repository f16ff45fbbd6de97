"""What the formats with one tag on each line have in common."""

import logging
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import Any

from conspectus.readers.records import File

log = logging.getLogger(__name__)

PREAMBLE_CHARACTERS = 2_000  # An export may begin with its query; a text that quotes a record begins with more.
TAG_CHARACTERS = 40


@dataclass
class Tags:
    """One record: the values of each tag, with a value's lines parted by "\\n"."""

    line: int
    values: dict[str, list[list[str]]] = field(default_factory=dict)

    def all(self, *tags: str) -> list[str]:
        """Return the values of all the tags."""
        return [text for tag in tags for lines in self.values.get(tag, ()) if (text := "\n".join(lines).strip())]

    def any(self, *tags: str) -> list[str]:
        """Return the values of the first tag that has some."""
        for tag in tags:
            if tag in self.values and (values := self.all(tag)):
                return values
        return []

    def one(self, *tags: str) -> str:
        """Return the first value, on one line."""
        return " ".join(values[0].split()) if (values := self.any(*tags)) else ""

    def lines(self, *tags: str) -> list[str]:
        """Return the lines of the first tag that has some, for lists that have one item on each."""
        return [line.strip() for value in self.any(*tags) for line in value.split("\n") if line.strip()]

    def first(self, *tags: str) -> str:
        """Return the first of the tags that has a value."""
        return next((tag for tag in tags if self.any(tag)), "")

    def kept(self, format_: str, spent: Container[str]) -> dict[str, Any]:
        """Return the other tags as fields under the format's name."""
        rest = {tag: values for tag in self.values if tag not in spent and (values := self.all(tag))}
        return {f"{format_}:{tag}": values if values[1:] else values[0] for tag, values in rest.items()}


@dataclass(frozen=True)
class Syntax:
    """`line` finds a tag and its value. `start` is the tag that each record has once, and `end` closes a record."""

    line: re.Pattern[str]
    start: str
    end: str | None = None

    def records(self, file: File, text: str | None = None) -> Iterator[Tags]:
        """Yield each run of tags. What stands between records, or before the first, may give a run without `start`."""
        tags, value = Tags(0), list[str]()
        for number, line in enumerate((file.text if text is None else text).split("\n"), 1):
            if not (found := self.line.match(_retyped(line[:TAG_CHARACTERS]))):
                value.append(line.strip())
                continue
            tag = found[1].upper()
            if tag == self.start and (tag in tags.values or len(value) > 1):
                yield from [tags] if tags.values else []
                tags = Tags(0)
            value = [line[found.end() :].strip()]
            if tag == self.end:
                yield from [tags] if tags.values else []
                tags = Tags(0)
            else:
                tags.line = tags.line or number
                tags.values.setdefault(tag, []).append(value)
        if self.end and self.start in tags.values:
            log.warning("%s: the last record has no %s line, so the file may be cut off.", file.name, self.end)
        yield from [tags] if tags.values else []


def _retyped(text: str) -> str:
    """Return the text without what a word processor or a web page makes of a tag's space and dash."""
    return text.replace("\xa0", " ").replace("–", "-").replace("—", "-")


def opens_with(file: File, pattern: str) -> bool:
    """Tell whether the pattern starts a line near the top of the file, and not in a Markdown example."""
    found = re.search(f"^(?:{pattern})", _retyped(file.head), re.M)
    if not found or "```" in file.head[: found.start()]:
        return False
    return found.start() < PREAMBLE_CHARACTERS or file.suffix in (".ris", ".nbib", ".ciw", ".enw")


def page_range(first: str, last: str) -> str:
    """Return the pages from the first to the last."""
    return f"{first}-{last}" if first and last and "-" not in first else first
