"""The user's own lists: terms to ignore, and synonyms."""

import csv
import os
import re

from conspectus.errors import InputError
from conspectus.files import PathLike
from conspectus.readers import inputs
from conspectus.readers.records import UnreadableError
from conspectus.readers.tables import spreadsheets

# A first row of only these words is a header, not an entry.
HEADING = re.compile(
    r"((stop|ignored?|preferred|main|alternative|other) ?)?"
    r"(terms?|words?|phrases?|names?|labels?|synonyms?|alias(es)?|variants?|begriffe?)( to ignore| ?\d+)?"
    r"|ignored?|preferred",
    re.I,
)


def read_terms(path: PathLike) -> list[str]:
    """Return the terms of a list that has one on each line, or of a table with one column."""
    return list(dict.fromkeys(term for row in _rows(path, "\t;,") for term in row))


def read_synonyms(path: PathLike) -> list[list[str]]:
    """Return the groups of a list that has one on each line, the preferred name first."""
    rows = _rows(path, "\t;,=")
    groups = [list(dict.fromkeys(row)) for row in rows if len(set(row)) > 1]
    if rows and not groups:
        raise InputError(f"Cannot read {path}: no line has two names. Part them by a comma, a semicolon, a tab or =.")
    return groups


def _rows(path: PathLike, separators: str) -> list[list[str]]:
    file = inputs.one_file(os.fspath(path))
    try:
        if spreadsheets.recognises(file):
            cells = next(iter(spreadsheets.sheets(file).values()), [])
        else:
            cells = [_cells(line, separators) for line in file.text.split("\n") if not re.match(r"\s*#|sep=.$", line)]
    except (UnreadableError, csv.Error) as error:
        raise InputError(f"Cannot read {path}: {error}.") from None
    rows = [kept for row in cells if (kept := [" ".join(cell.split()) for cell in row if cell.strip()])]
    return rows[1:] if len(rows) > 1 and all(HEADING.fullmatch(cell.replace("_", " ")) for cell in rows[0]) else rows


def _cells(line: str, separators: str) -> list[str]:
    """Return a line's cells, parted by its strongest separator, so that "Diabetes, type 2; T2D" has two."""
    unquoted = re.sub(r'"[^"]*"', "", line)
    if "=" in separators and "=" in unquoted:
        name, rest = re.split(r"=>?", line, maxsplit=1)
        return [name.strip().strip('"'), *_cells(rest, separators)]
    separator = next((separator for separator in separators if separator in unquoted), ",")
    if separator == ",":  # The comma of "1,3-butadiene" parts nothing.
        line = re.sub(r"(?<![^\W_])(\d),(?=\d[-,'])", "\\1\0", line)
    return [cell.replace("\0", ",") for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
