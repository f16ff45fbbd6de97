"""The user's own lists: terms to ignore, and synonyms. A thesaurus of VOSviewer's holds both."""

import csv
import logging
import os
import re
from collections import defaultdict
from typing import NamedTuple

from conspectus.errors import InputError
from conspectus.files import PathLike
from conspectus.readers import inputs
from conspectus.readers.records import UnreadableError
from conspectus.readers.tables import spreadsheets

log = logging.getLogger(__name__)

Grid = list[list[str]]

# A first row of only these words is a header, not an entry.
HEADING = re.compile(
    r"((stop|ignored?|preferred|main|alternative|other) ?)?"
    r"(terms?|words?|phrases?|names?|labels?|synonyms?|alias(es)?|variants?|begriffe?)( to ignore| ?\d+)?"
    r"|ignored?|preferred",
    re.I,
)
PREFERRED, OTHERS = re.compile("preferred|main", re.I), re.compile("synonym|alias|variant|alternative|other", re.I)
REPLACEMENT = re.compile(r"replaced?[\W_]*(by|with)", re.I)
ROWS_ABOVE_HEADER = 10


class Lists(NamedTuple):
    """Groups of synonyms, each with its preferred name first, and terms to ignore."""

    groups: Grid
    ignored: list[str]


def read_terms(path: PathLike) -> list[str]:
    """Return the terms of a list that has one on each line, of a table with one column, or that a thesaurus drops."""
    found = _read(path, "\t;,")
    if not isinstance(found, Lists):
        return list(dict.fromkeys(term for row in found for term in row))
    if found.groups:
        log.warning("%s: only the labels without a replacement are ignored. For the rest, give it as --synonyms.", path)
    return found.ignored


def read_synonyms(path: PathLike) -> Lists:
    """Return what a thesaurus holds, or the groups of a list that has one on each line, the preferred name first."""
    if isinstance(found := _read(path, "\t;,="), Lists):
        return found
    groups = [list(dict.fromkeys(row)) for row in found if len(set(row)) > 1]
    if found and not groups:
        raise InputError(f"Cannot read {path}: no line has two names. Part them by a comma, a semicolon, a tab or =.")
    return Lists(groups, [])


def _read(path: PathLike, separators: str) -> Lists | Grid:
    """Return the thesaurus in a file, or else the entries of each row."""
    file = inputs.one_file(os.fspath(path))
    try:
        if spreadsheets.recognises(file):
            cells = next(iter(spreadsheets.sheets(file).values()), [])
            thesaurus = _thesaurus(cells)
        else:
            lines = [line for line in file.text.split("\n") if not re.match(r"\s*#|sep=.$", line)]
            cells = [_cells(line, separators) for line in lines]
            # A thesaurus has one separator throughout, and a label such as "lee, j." may hold another.
            thesaurus = next(filter(None, (_thesaurus([_parted(one, by) for one in lines]) for by in "\t;,|")), None)
    except (UnreadableError, csv.Error) as error:
        raise InputError(f"Cannot read {path}: {error}.") from None
    return thesaurus or [kept for row in _below_header(_tidy(cells)) if (kept := [cell for cell in row if cell])]


def _below_header(rows: Grid) -> Grid:
    """Return the entries. If a header names the synonyms' columns, those come last, and remarks are left out."""
    for number, header in enumerate(rows[:ROWS_ABOVE_HEADER]):
        known = [column for column, name in enumerate(header) if _is_heading(name)]
        if len(known) > 1 and any(OTHERS.search(header[n]) or PREFERRED.match(header[n]) for n in known):
            known.sort(key=lambda n: (not PREFERRED.match(header[n]), bool(OTHERS.search(header[n]))))
            named = {column for column, name in enumerate(header) if name}
            return [
                [*(row[n] for n in known if n < len(row)), *(cell for n, cell in enumerate(row) if n not in named)]
                for row in rows[number + 1 :]
            ]
        if sum(map(bool, header)) > 1:  # Only a title may stand above a header.
            break
    return rows[1:] if len(rows) > 1 and all(map(_is_heading, filter(None, rows[0]))) else rows


def _is_heading(cell: str) -> bool:
    return bool(HEADING.fullmatch(cell.replace("_", " ")))


def _thesaurus(cells: Grid) -> Lists | None:
    """Return the lists of a table with the columns "label" and "replace by". An empty cell drops the label."""
    rows = _tidy(cells)
    for number, header in enumerate(rows[:ROWS_ABOVE_HEADER]):
        labels = [column for column, name in enumerate(header) if _is_heading(name)]
        names = [column for column, name in enumerate(header) if REPLACEMENT.fullmatch(name)]
        if labels and names:
            replaced = defaultdict[str, list[str]](list)
            for row in (row + [""] * len(header) for row in rows[number + 1 :] if row != header):
                replaced[row[names[0]]] += filter(None, [row[labels[0]]])
            ignored = replaced.pop("", [])
            return Lists([list(dict.fromkeys([name, *others])) for name, others in replaced.items()], ignored)
    return None


def _tidy(cells: Grid) -> Grid:
    return [[" ".join(cell.split()) for cell in row] for row in cells if "".join(row).strip()]


def _parted(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _cells(line: str, separators: str) -> list[str]:
    """Return a line's cells, parted by its strongest separator, so that "Diabetes, type 2; T2D" has two."""
    unquoted = re.sub(r'"[^"]*"', "", line)
    if "=" in separators and "=" in unquoted:
        name, rest = re.split(r"=>?", line, maxsplit=1)
        return [name.strip().strip('"'), *_cells(rest, separators)]
    separator = next((separator for separator in separators if separator in unquoted), ",")
    if separator == ",":  # The comma of "1,3-butadiene" parts nothing.
        line = re.sub(r"(?<![^\W_])(\d),(?=\d[-,'])", "\\1\0", line)
    return [cell.replace("\0", ",") for cell in _parted(line, separator)]
