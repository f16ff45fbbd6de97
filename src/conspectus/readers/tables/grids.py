"""From a grid of cells to named rows: finding the header, wherever it stands."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import median_low

from conspectus.readers import limits
from conspectus.readers.records import Columns, File, Records, UnreadableError
from conspectus.readers.tables import rows
from conspectus.readers.tables.columns import KNOWN_NAMES
from conspectus.readers.tables.formulas import unguarded
from conspectus.readers.tables.names import plain
from conspectus.report import Place, Skip

log = logging.getLogger(__name__)

Row = tuple[int, list[str]]  # A row's number in the file, and its cells.
SAMPLE_ROWS = 60
NAME_CHARACTERS, NAME_WORDS = 60, 3
VALUE = re.compile(r"[\d\W]*\d[\d\W]*|https?://\S+|[A-Za-z]{0,4}[-_#]?\d+")


def known_names(cells: Sequence[str], chosen: Columns) -> int:
    """Return how many of the cells are usual names of columns; one that the user gave counts for two."""
    names = {plain(cell) for cell in cells if 0 < len(cell) <= NAME_CHARACTERS}
    given = {name.casefold() for name in chosen.named().values()}
    return len(names & KNOWN_NAMES) + 2 * len(given.intersection(cell.casefold() for cell in cells))


def header_position(grid: Sequence[Row], chosen: Columns) -> int:
    """Return the header's position among rows that are not empty: titles and notes above it fill fewer cells."""
    sample = [cells for _, cells in grid[:SAMPLE_ROWS]]
    filled = [sum(map(bool, cells)) for cells in sample]
    known = [known_names(cells, chosen) for cells in sample]
    usual, best = median_low(filled[len(filled) // 2 :]), known.index(max(known))
    # A table of pandas has no name over its first column.
    full = next(n for n, count in enumerate(filled) if count >= max(usual - 1, min(usual, 2)))
    full += _groups_names(sample[full : full + 3])
    is_mostly_names = 2 * known[best] >= filled[best] and (known[best] > 1 or (best < 5 and filled[best] >= usual))
    is_above = best < full and known[best] > 1
    return (
        best
        if is_above or known[best] > 3 or (is_mostly_names and not any(map(VALUE.fullmatch, sample[best])))
        else full
    )


def _groups_names(rows: list[list[str]]) -> bool:
    """Tell whether the first of three rows only groups the names in the second: it has gaps, and they are no values."""
    if len(rows) < 3 or all(rows[0][1:]) or not all(rows[1]):
        return False
    return not any(map(VALUE.fullmatch, rows[1])) and any(map(VALUE.fullmatch, rows[2]))


def records(file: File, grid: Sequence[Row], place: Callable[[int], Place]) -> Records:
    """Yield a record for each row below the header."""
    if not grid:
        return
    if max(len(cells) for _, cells in grid) > limits.COLUMNS:
        raise UnreadableError(f"it has more than the limit of {limits.COLUMNS:,} columns")
    grid = _upright(grid)
    position = header_position(grid, file.columns)
    header, body = grid[position][1], grid[position + 1 :]
    if len(body) > 1 and body[1][1][0].startswith('{"ImportId"'):  # Qualtrics follows its codes with the questions.
        body = body[2:]
    if _is_data(header, body, file.columns):
        log.info("%s seems to have no header, so its first row is read as a document.", file.name)
        header, body = [""] * max(len(cells) for _, cells in grid), grid[position:]
    elif body and all(len(cells) == len(header) + 1 and cells[0].isdecimal() for _, cells in body):
        header = ["", *header]  # R numbers the rows, and gives that column no cell in the header.
    names, named, body = _distinct(header), [], _aligned(header, body)
    used = [bool(name) or any(any(cells[n : n + 1]) for _, cells in body) for n, name in enumerate(header)]
    for number, cells in body:
        if any(cells[len(names) :]):
            yield Skip(place(number), f"{len(cells)} cells under {len(names)} columns; put quotes around its text")
        elif cells != header:  # Joined exports repeat the header.
            padded = zip(names, [*map(unguarded, cells), *[""] * (len(names) - len(cells))], used, strict=False)
            named.append((place(number), {name: cell for name, cell, is_used in padded if is_used}))
    yield from rows.records(named, file.columns, typed=False)


def _aligned(header: list[str], body: Sequence[Row]) -> Sequence[Row]:
    """Return the rows with each cell under its name. Scopus writes more or fewer funding texts than it names."""
    funding = [n for n, name in enumerate(header) if re.fullmatch(r"Funding Text \d+", name)]
    if not funding:
        return body
    start, after, aligned = funding[0], len(header) - funding[-1] - 1, []
    for number, cells in body:
        end = len(cells) - after
        if len(cells) != len(header) and end >= start:
            cells = [*cells[:start], " ".join(cells[start:end]).strip(), *[""] * (len(funding) - 1), *cells[end:]]
        aligned.append((number, cells))
    return aligned


def _is_data(header: list[str], body: Sequence[Row], chosen: Columns) -> bool:
    """Tell whether the first row is like the others. A survey's question is long too, but its answers do not ask."""
    if known_names(header, chosen) > (len(header) > 2 and bool(VALUE.fullmatch(header[0])) and not chosen.named()):
        return False
    longest = max(range(len(header)), key=lambda n: len(header[n]))
    below = [cells[longest] for _, cells in body[:SAMPLE_ROWS] if len(cells) > longest]
    asks = header[longest].endswith(("?", ":")) and 4 * sum(cell.endswith("?") for cell in below) < len(below)
    is_numbered = header[0] in ("0", "1") and len(header) > 1
    if asks or len(header[longest].split()) <= (1 if is_numbered else NAME_WORDS):
        return False
    others = [(n, cell) for n, cell in enumerate(header) if cell and n != longest]
    return not others or any(_is_like_column(cell, n, body[:SAMPLE_ROWS]) for n, cell in others)


def _is_like_column(cell: str, n: int, body: Sequence[Row]) -> bool:
    column = [cells[n] for _, cells in body if len(cells) > n and cells[n]]
    shape = re.sub(r"\d+", "0", cell)
    return bool(column) and (cell in column or all(re.sub(r"\d+", "0", other) == shape for other in column))


def _distinct(header: list[str]) -> list[str]:
    uses, names = Counter[str](), []
    for number, cell in enumerate(header, 1):
        name = " ".join(unguarded(cell).split()) or f"column {number}"
        uses[name] += 1
        names.append(name if uses[name] == 1 else f"{name} ({uses[name]})")
    return names


def _upright(grid: Sequence[Row]) -> Sequence[Row]:
    """Return an ordinary table for Embase's "fields by row", in which each row is a name and its values."""
    names = {cells[0] for _, cells in grid[:SAMPLE_ROWS]}
    if not ({"TITLE", "AUTHOR NAMES"} <= names or {"TITLE", "ABSTRACT"} <= names):
        return grid
    found = list(_sideways(grid))
    header = list(dict.fromkeys(name for _, fields in found for name in fields))
    return [(0, header), *((number, [fields.get(name, "") for name in header]) for number, fields in found)]


def _sideways(grid: Sequence[Row]) -> Iterator[tuple[int, dict[str, str]]]:
    fields: dict[str, str] = {}
    for number, (name, *values) in grid:
        if name == "TITLE":
            yield number, (fields := {})
        fields[name] = "; ".join(filter(None, values))
