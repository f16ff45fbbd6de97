"""Which row of a grid is the header, if any is."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low

from conspectus.readers.records import Columns
from conspectus.readers.tables.added_columns import added_by_a_map
from conspectus.readers.tables.columns import KNOWN_NAMES
from conspectus.readers.tables.names import NAMES, plain

Row = tuple[int, list[str]]  # A row's number in the file, and its cells.
SAMPLE_ROWS, TITLE_ROWS = 60, 4
NAME_CHARACTERS, NAME_WORDS = 60, 3
VALUE = re.compile(r"\W*\d[\d\W]*|https?://\S+|[A-Za-z]{0,4}[-_#]?\d+")
OPEN_ENDED = re.compile(r"open\Wended\sresponse", re.I)  # What SurveyMonkey writes below a question.


def known_names(cells: Sequence[str], chosen: Columns) -> int:
    """Return how many of the cells are usual names of columns; one that the user gave counts for two."""
    names = {plain(cell) for cell in cells if 0 < len(cell) <= NAME_CHARACTERS}
    given = {name.casefold() for name in chosen.named().values()}
    usual = len(names & KNOWN_NAMES) + len(added_by_a_map(cells))  # Or a map's lists could make ";" the separator.
    return usual + 2 * len(given.intersection(cell.casefold() for cell in cells))


def position(grid: Sequence[Row], chosen: Columns) -> int:
    """Return the header's position among rows that are not empty: titles and notes above it fill fewer cells."""
    sample = [cells for _, cells in grid[:SAMPLE_ROWS]]
    filled = [sum(map(bool, cells)) for cells in sample]
    known = [known_names(cells, chosen) for cells in sample]
    usual, best = median_low(filled[len(filled) // 2 :]), known.index(max(known))
    # A table of pandas has no name over its first column.
    full = next(n for n, count in enumerate(filled) if count >= max(usual - 1, min(usual, 2)))
    if below := next((n for n, cells in enumerate(sample[: full + 2]) if n and has_open_ended(cells)), 0):
        return below - 1
    full += _groups_names(sample[full : full + 3]) if usual > 1 else _above_question(grid[:SAMPLE_ROWS])
    if best <= full:
        return best if known[best] > 1 or (known[best] and filled[best] == usual == 1) else full
    if known[full] > 1 and 2 * known[full] > filled[full]:  # A second export follows, with more columns.
        return full
    is_mostly_names = 2 * known[best] >= filled[best] and (
        known[best] > 1 or (best <= TITLE_ROWS and filled[best] >= usual)
    )
    is_names = known[best] > 3 or (is_mostly_names and not any(map(VALUE.fullmatch, sample[best])))
    return best if is_names and not _is_within_table(grid[full:SAMPLE_ROWS], best - full, chosen) else full


def has_open_ended(cells: list[str]) -> bool:
    """Tell whether the row is the second of SurveyMonkey's header."""
    return any(map(OPEN_ENDED.fullmatch, cells))


def _above_question(grid: Sequence[Row]) -> int:
    """Return how many rows of a single column stand above its question: comments, or a title and then a gap."""
    cells = [row[0] for _, row in grid]
    for n in range(1, min(len(grid), TITLE_ROWS + 1)):
        is_apart = grid[n][0] - grid[n - 1][0] > 1 and not any(cell.endswith(("?", ".")) for cell in cells[:n])
        if asks(cells[n], cells[n + 1 :]) and (is_apart or all(cell.startswith(("# ", "```")) for cell in cells[:n])):
            return n
    return 0


def _groups_names(rows: list[list[str]]) -> bool:
    """Tell whether the first of three rows only groups the names in the second: it has gaps, and they are no values."""
    if len(rows) < 3 or all(rows[0][1:]) or not all(rows[1]):
        return False
    return not any(map(VALUE.fullmatch, rows[1])) and any(map(VALUE.fullmatch, rows[2]))


def _is_within_table(grid: Sequence[Row], n: int, chosen: Columns) -> bool:
    """Tell whether a row with usual names, such as "Feedback" or "Content", is data under the grid's first row."""
    rows = [cells for _, cells in grid]
    first, cells, others = rows[0], rows[n], [*rows[1:n], *rows[n + 1 :]]
    names = _own_names(cells, others)
    if not (known := known_names(names, chosen)):
        return True
    if (
        known > 3
        or known > known_names(names, Columns())
        or ((known > 1 or n == 1) and "s" not in _shape(cells) and _has_text_name(names))
    ):
        return False
    blank_above = [number - before > 1 for (before, _), (number, _) in pairwise(grid)]
    if blank_above[n - 1] and sum(blank_above[n:]) < len(blank_above[n:]) / 2 and _shape(first) != _shape(cells):
        return False
    usual = Counter(map(_shape, rows[n + 1 :] or others or [cells])).most_common(1)[0][0]
    return any(cell.endswith("?") for cell in first) or usual in map(_shape, rows[1 : n + 1])


def _has_text_name(names: Sequence[str]) -> bool:
    return not {*NAMES["title"], "text", "abstract"}.isdisjoint(map(plain, names))


def _own_names(cells: list[str], others: Sequence[list[str]]) -> list[str]:
    """Return the cells that other rows do not have in the same column, as they have a category."""
    rows = [row for row in others if row != cells]
    return [cell for n, cell in enumerate(cells) if not any(row[n : n + 1] == [cell] for row in rows)]


def _shape(cells: list[str]) -> str:
    """Return a letter for each cell: a value, a sentence, a name or nothing."""
    kinds = (
        "v" if VALUE.fullmatch(cell) else "s" if len(cell.split()) > NAME_WORDS else "n" if cell else " "
        for cell in cells
    )
    return "".join(kinds).rstrip()


def is_data(header: list[str], body: Sequence[Row], chosen: Columns) -> bool:
    """Tell whether the first row is like the others. A survey's question is long too, but its answers do not ask."""
    sample = [cells for _, cells in body[:SAMPLE_ROWS]]
    known = known_names(_own_names(header, sample), chosen)
    if known > (len(header) > 2 and bool(VALUE.fullmatch(header[0])) and not chosen.named()):
        return False
    longest = max(range(len(header)), key=lambda n: len(header[n]))
    is_numbered = header[0] in ("0", "1") and len(header) > 1
    if asks(header[longest], column(sample, longest)):
        return False
    if len(header[longest].split()) <= (1 if is_numbered else NAME_WORDS):
        return False
    others = [(n, cell) for n, cell in enumerate(header) if cell and n != longest]
    return not others or any(is_like(cell, column(sample, n)) for n, cell in others)


def column(rows: Sequence[list[str]], n: int) -> list[str]:
    """Return the cells of a column that are filled."""
    return [cells[n] for cells in rows if len(cells) > n and cells[n]]


def asks(cell: str, below: Sequence[str]) -> bool:
    """Tell whether the cell is a question, and those below it are answers."""
    return cell.endswith(("?", ":")) and 4 * sum(other.endswith("?") for other in below) < len(below)


def is_like(cell: str, others: Sequence[str]) -> bool:
    """Tell whether the cell is one of the others, or differs from them all only in its numbers."""
    shape = re.sub(r"\d+", "0", cell)
    return bool(others) and (cell in others or all(re.sub(r"\d+", "0", other) == shape for other in others))
