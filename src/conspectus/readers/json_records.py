"""JSON Lines, a plain JSON list, and the JSON that holds such a list."""

import json
import re
from collections.abc import Iterable
from typing import Any

from conspectus.readers import limits, rows
from conspectus.readers.records import File, Records, UnreadableError
from conspectus.report import Place, Skip

HALF_CHARACTER = re.compile(r"\\u[dD][89a-fA-F]")
TOO_DEEP = f"nested more than {limits.NESTING} levels deep"


def parse(text: str) -> Any:
    """Return the value of JSON text, in a form that can be written again. Raises ValueError."""
    try:
        value = json.loads(text, parse_constant=lambda _: None, strict=False)
    except RecursionError:
        raise ValueError(TOO_DEEP) from None
    if text.count("[") + text.count("{") > limits.NESTING:
        _check_depth(value)
    if HALF_CHARACTER.search(text):  # Half of an emoji, left by a program that cut a string, is not Unicode.
        value = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    return value


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(limits.NESTING):
        nested = (item for item in level if isinstance(item, dict | list))
        if not (level := [part for item in nested for part in (item.values() if isinstance(item, dict) else item)]):
            return
    raise ValueError(TOO_DEEP)


def problem(error: ValueError) -> str:
    """Return what is wrong with some JSON, in a few words."""
    if isinstance(error, json.JSONDecodeError):
        return f"broken JSON, {error.msg[0].lower()}{error.msg[1:].removesuffix(' at').removesuffix(' starting')}"
    return str(error)


def read_lines(file: File) -> Records:
    """Yield a record for each line."""
    items = []
    for number, line in enumerate(file.text.split("\n"), 1):
        if line.strip():
            try:
                items.append((file.line(number), parse(line)))
            except ValueError as error:
                yield Skip(file.line(number), problem(error))
    yield from _records(file, items)


def read(file: File) -> Records:
    """Yield a record for each item of a list, which may stand inside an object."""
    try:
        value = parse(file.text)
    except ValueError as error:
        where = f" in line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise UnreadableError(problem(error) + where) from None
    yield from _records(file, [(Place(file.name, f"item {n}"), item) for n, item in enumerate(_items(value), 1)])


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _records(file: File, items: Iterable[tuple[Place, Any]]) -> Records:
    objects = []
    for place, item in items:
        if isinstance(item, dict | str):
            objects.append((place, item if isinstance(item, dict) else {"text": item}))
        else:
            yield Skip(place, "neither an object nor a string")
    yield from rows.records(objects, file.columns, typed=True)
