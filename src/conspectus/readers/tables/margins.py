"""The rows at the edges of a table's body that are no documents: a survey's questions, and totals."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest

from conspectus.readers import cleaning
from conspectus.readers.tables import headers
from conspectus.readers.tables.headers import OPEN_ENDED, VALUE, Row
from conspectus.readers.tables.names import plain

CODE = re.compile(r"(QID|[QV])\d+[\w.#]*", re.I)
TOTAL = re.compile(
    r"((grand|sub) ?)?(totals?|totaa?le?|sum|summe|(ins)?gesamt(summe|ergebnis)?|count|anzahl|average|mean|mittelwert)"
    r"( (général|general|(number )?(of )?(responses|answers|rows|records|tickets|items|count)))?"
    r"[\s:]*(\(?n ?=)?[\d\W]*",
    re.I,
)
SUBTOTAL = re.compile(r"sub ?total\b", re.I)
AMOUNT = re.compile(r"([A-Z]{3} |n ?= ?)?\W*\d[\d\W]*(\w+\.?)?|\W*")
LAST_ROWS = 4  # Several totals and a footnote may close a table.


def second_header(header: list[str], body: Sequence[Row]) -> int:
    """Return how many rows below the header go on describing the columns."""
    rows = [cells for _, cells in body[: headers.SAMPLE_ROWS]]
    if imported := next((n for n, cells in enumerate(rows[:2], 1) if cells[0].startswith('{"ImportId"')), 0):
        return imported
    return int(bool(rows) and (headers.has_open_ended(rows[0]) or _are_labels(header, rows[0], rows[1:])))


def _are_labels(header: list[str], cells: list[str], below: Sequence[list[str]]) -> bool:
    """Tell whether a row spells out the header, by two signs: it repeats a name, asks, or has words above numbers."""
    signs, over_values = int(any(map(CODE.fullmatch, header))), set()
    for n, (name, cell) in enumerate(zip(header, cells, strict=False)):
        column = headers.column(below, n)
        if cell and plain(cell) == plain(name) and cell not in column:
            signs += 1
        elif VALUE.fullmatch(cell) or cell in column:
            return False
        elif headers.asks(cell, column):
            signs += 1
        elif column and all(map(VALUE.fullmatch, column)) and not cleaning.is_placeholder(cell):
            over_values.add(cell)
    return cells != header and signs > 0 and signs + len(over_values) > 1


def with_options(header: list[str], options: list[str]) -> list[str]:
    """Return the names of a header in which a question spans several columns, whose options stand below it."""
    if not headers.has_open_ended(options):
        return header
    questions: Iterator[str] = accumulate(header, lambda before, name: name or before)
    return [
        name if option in ("", "Response") or OPEN_ENDED.fullmatch(option) else f"{question} {option}"
        for name, question, option in zip_longest(header, questions, options, fillvalue="")
    ]


def totals(body: Sequence[Row], width: int) -> set[int]:
    """Return the numbers of the rows that sum up others: the closing ones, and subtotals anywhere."""
    subtotals = [row for row in body[1:-LAST_ROWS] if SUBTOTAL.match(next(filter(None, row[1]), ""))]
    return {number for number, cells in [*subtotals, *body[1:][-LAST_ROWS:]] if _is_total(cells, width, body[0][1])}


def _is_total(cells: list[str], width: int, first: list[str]) -> bool:
    label, *others = filter(None, cells)
    if len(label) > headers.NAME_CHARACTERS or not TOTAL.fullmatch(label):
        return False
    # Where answers stand, "Average" is one, unless the cells beside it are not those of the other rows.
    is_answer = width == 1 or [*map(bool, cells)] == [*map(bool, first)]
    if is_answer and not re.search(r"\d" if width == 1 else r"(?i)tota|summ|gesamt", label):
        return bool(VALUE.fullmatch(first[0])) and label == cells[0] and all(map(AMOUNT.fullmatch, others))
    return all(map(AMOUNT.fullmatch, others))
