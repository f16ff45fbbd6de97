"""The topics that a user starts from: names, with optional descriptions and examples, from a file or from Python."""

import csv
import io
import logging
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from conspectus.errors import InputError
from conspectus.files import PathLike
from conspectus.readers import inputs
from conspectus.readers.lists import ROWS_ABOVE_HEADER, Grid
from conspectus.readers.records import File, UnreadableError
from conspectus.readers.tables import delimited, json_values, spreadsheets
from conspectus.readers.tables.names import plain
from conspectus.readers.tables.objects import plain_value

log = logging.getLogger(__name__)

LONGEST_NAME = 200
ROLES = {
    "name": re.compile(r"(my|given)?(topic|theme|category|categorie|subject|code|label|class|thema)?(name)?s?"),
    "description": re.compile(r"(topic|category|code)?(description|definition|meaning|scopenote|beschreibung)s?"),
    "examples": re.compile(r"(example|beispiel|sample)(text|document|id|quote|e)?s?\d*"),
}
BULLET, GLOSS = re.compile(r"\A\s*(?:[-*•]|\d{1,3}[.)])\s+"), re.compile(r":\s+|：|\s[-–—=]\s")
REST = re.compile(r"others?|misc\.?|miscellaneous|none of (these|the above)|sonstiges|autres?|otros?|outros?", re.I)
WANTED = 'Give names, or dicts with a "name" and optionally a "description" and "examples"'


class GivenTopic(NamedTuple):
    """Each example is a text, or the id of a document."""

    name: str
    description: str = ""
    examples: tuple[str, ...] = ()

    @property
    def is_the_rest(self) -> bool:
        """Whether it is no subject, but the box for what fits no other."""
        return bool(REST.fullmatch(self.name)) and not self.examples


def given_topics(given: Any) -> tuple[GivenTopic, ...]:
    """Return the topics of a file, a list, a dict by name or a data frame. Entries of one name are one topic."""
    topics: dict[str, GivenTopic] = {}
    for one in _read(given) if isinstance(given, str | os.PathLike) else _of_values(given):
        name, description = " ".join(one.name.split()), " ".join(one.description.split())
        if not any(map(str.isalnum, name)) or len(name) > LONGEST_NAME or "\0" in name:
            told = name or description or " ".join(one.examples)
            raise InputError(f"The given topic {told[:60]!r} needs a name, of up to {LONGEST_NAME} characters.")
        first = topics.get(name.casefold(), GivenTopic(name))
        examples = tuple(dict.fromkeys(filter(None, map(str.strip, first.examples + one.examples))))
        topics[name.casefold()] = GivenTopic(first.name, first.description or description, examples)
    if not topics and isinstance(given, str | os.PathLike):
        log.warning("%s lists no topics, so the map starts from none.", given)
    return tuple(topics.values())


def category_names(path: PathLike) -> list[str]:
    """Return the names in a file of topics, for use without descriptions. A line of a plain list stays whole."""
    if not (topics := given_topics(_read(path, has_glosses=False))):
        raise InputError(f"There is no name in {path}. Give a file with one on each line.")
    return [one.name for one in topics]


def _of_values(given: Any) -> Iterator[GivenTopic]:
    if hasattr(given, "columns") and hasattr(given, "to_dict"):
        given = given.to_dict("records")
    elif isinstance(given, Mapping):
        given = [{"name": name} | _details(value) for name, value in given.items()]
    if isinstance(given, bytes) or not isinstance(given, Iterable):
        raise InputError(f"Cannot take topics from a value of type {type(given).__name__}. {WANTED}.")
    for item in sorted(given, key=str) if isinstance(given, set | frozenset) else given:
        if isinstance(item, GivenTopic):
            yield item
        elif isinstance(value := plain_value(getattr(item, "name", item)), str):
            yield GivenTopic(value)
        elif isinstance(value, list) and len(value) == 2:
            yield _of_cells(({"name": value[0]} | _details(value[1])).items())
        elif isinstance(value, dict) and all(map(_role, value)) and "name" in map(_role, value):
            yield _of_cells(value.items())
        elif value is not None:
            raise InputError(f"Cannot take {str(value)[:80]} as a topic. {WANTED}.")


def _details(value: Any) -> dict[str, Any]:
    if isinstance(value, Mapping):
        return dict(value)
    return {"description" if value is None or isinstance(value, str) else "examples": value}


def _of_cells(cells: Iterable[tuple[str, Any]]) -> GivenTopic:
    found: dict[str | None, list[str]] = {}
    for heading, value in cells:
        own = plain_value(value)
        texts = [one for one in (own if isinstance(own, list) else [own]) if one not in (None, "")]
        if not all(isinstance(one, str | int | float) for one in texts):
            raise InputError(f"A topic's {heading!r} must be text. An example is a text, or a document's id.")
        found.setdefault(_role(heading), []).extend(map(str, texts))
    name = max(found.get("name", []), key=lambda text: sum(map(str.isalpha, text)), default="")  # Not its code.
    return GivenTopic(name, " ".join(found.get("description", [])), tuple(found.get("examples", [])))


def _role(heading: str) -> str | None:
    return next((role for role, pattern in ROLES.items() if plain(heading) and pattern.fullmatch(plain(heading))), None)


def _read(path: PathLike, has_glosses: bool = True) -> Iterator[GivenTopic]:
    file = inputs.one_file(os.fspath(path))
    try:
        if file.suffix == ".json":
            return _of_values(json_values.parse(file.text))
        if spreadsheets.recognises(file):
            return _of_grid(next(iter(spreadsheets.sheets(file).values()), []))
        return _of_grid(_grid(file, has_glosses))
    except (UnreadableError, csv.Error) as error:
        raise InputError(f"Cannot read {path}: {error}.") from None
    except ValueError as error:
        raise InputError(f"Cannot read {path}: {json_values.problem(error)}.") from None


def _grid(file: File, has_glosses: bool) -> Grid:
    """In a plain list, a comma is part of a name, and a colon or a dash may start its description."""
    text = re.sub(r"(?m)^\s*(#|```).*", "", delimited.STATED.sub("", file.text))
    grids = {
        by: [row for row in csv.reader(io.StringIO(text), delimiter=by, skipinitialspace=True) if "".join(row).strip()]
        for by in delimited.SEPARATORS
    }
    if headed := [grid for grid in grids.values() if (at := _header(grid)) is not None and grid[at][1:]]:
        return headed[0]
    allowed = delimited.SEPARATORS if file.suffix in delimited.SUFFIXES else "\t"
    if not has_glosses and not re.search(r",\S", re.sub(r'"[^"]*"', "''", text)):  # No program puts a space there.
        allowed = allowed.replace(",", "")
    if even := [grids[by] for by in allowed if 2 * sum(len(row) > 1 for row in grids[by]) > len(grids[by])]:
        return even[0]
    return [row if row[1:] else _parts(BULLET.sub("", row[0]), has_glosses) for row in grids["\t"]]


def _parts(line: str, has_glosses: bool) -> list[str]:
    return GLOSS.split(line, maxsplit=1) if has_glosses else [line]


def _header(grid: Grid) -> int | None:
    """Return the place of the header. Only a title may stand above it."""
    for at, row in enumerate(grid[:ROWS_ABOVE_HEADER]):
        roles = [_role(cell) for cell in row if cell.strip()]
        if "name" in roles and (set(roles) - {"name", None} or roles == ["name"] * len(roles) or not roles[0]):
            return at if at == 0 or roles[1:] else None
        if roles[1:]:
            break
    return None


def _of_grid(grid: Grid) -> Iterator[GivenTopic]:
    """Without a header, a row has the name, the description and examples. One cell may hold several examples."""
    rows = [[cell.strip() for cell in row] for row in grid if "".join(row).strip()]
    if (at := _header(rows)) is None:
        margin = min((next(n for n, cell in enumerate(row) if cell) for row in rows), default=0)
        rows = [row[margin:] for row in rows]
        header = ["name", "description", *["examples"] * max(map(len, rows), default=0)]
    else:
        header, rows = rows[at], [row for row in rows[at + 1 :] if row != rows[at]]
    for row in rows:
        cells = zip(header, row, strict=False)
        yield _of_cells(
            (name, re.split(r"[;|\n]", cell) if _role(name) == "examples" else cell) for name, cell in cells
        )
