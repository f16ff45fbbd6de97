"""Tables as the sheets of an Excel workbook. Numbers and days are typed, and text is never a formula or a link."""

import io
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime
from typing import Any

import xlsxwriter

from conspectus.answers.tables import Table
from conspectus.errors import OutputError
from conspectus.export.csv_table import cell_text, fitted

MOST_ROWS, MOST_COLUMNS, LONGEST_NAME = 1_048_576, 16_384, 31  # Excel's limits.
EXACT = 10**15  # Excel rounds a longer number, which is mostly an id.
NARROWEST, WIDEST, MEASURED_ROWS = 9, 60, 200
PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,10})(\.\d{0,3}[1-9])?", re.A)  # It reads back as it was typed.
FORMATS = dict.fromkeys(("share", "low", "high"), "0.0%") | {"p": "0.0000", "trend_p": "0.0000", "start": "yyyy-mm-dd"}


def render_sheets(sheets: Mapping[str, Table], own: Iterable[str] = ()) -> bytes:
    """Return the workbook. In the sheets that are the user's `own`, no column's name implies a format."""
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # The same map gives the same file.
        for name, (title, table) in zip(_names(sheets), sheets.items(), strict=True):
            if len(table.rows) >= MOST_ROWS or len(table.columns) > MOST_COLUMNS:
                raise OutputError(f"The table “{title}” is too large for a sheet of Excel. Write it as CSV.")
            _fill(book, book.add_worksheet(name), table, title in own)
    return output.getvalue()


def _fill(book: Any, sheet: Any, table: Table, is_own: bool) -> None:
    bold, is_prose = book.add_format({"bold": True}), len(table.columns) == 1 and not is_own
    for column, name in enumerate(table.columns):
        cells = [_typed(row[column], is_own) for row in table.rows]
        texts = iter(fitted(name, [cell for cell in cells if isinstance(cell, str)]))
        look = book.add_format({"num_format": "General" if is_own else FORMATS.get(name, "General")})
        look.set_text_wrap(is_prose)
        longest = max(len(one) for one in (name, *cells[:MEASURED_ROWS]) if isinstance(one, str))
        sheet.set_column(column, column, 2 * WIDEST if is_prose else min(max(longest + 3, NARROWEST + 2), WIDEST))
        sheet.write_string(0, column, fitted(name, [name])[0], bold)
        for row, cell in enumerate(cells, 1):
            if isinstance(cell, str):
                sheet.write_string(row, column, next(texts), look)
            elif cell is not None:
                sheet.write(row, column, cell, look)
    sheet.freeze_panes(1, 0)
    if not is_prose:
        sheet.autofilter(0, 0, len(table.rows), len(table.columns) - 1)


def _typed(value: Any, is_own: bool) -> str | float | date | None:
    if is_own and isinstance(value, str) and PLAIN_NUMBER.fullmatch(value) and value != "-0":
        return float(value)
    if isinstance(value, int | float) and abs(value) < EXACT:
        return value
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if type(value) is date and value.year > 1900:
        return value
    return cell_text(value).encode(errors="replace").decode() or None


def _names(titles: Iterable[str]) -> Iterator[str]:
    """Yield a name for each sheet that Excel allows, and that no other has in any letter case."""
    taken = set[str]()
    for number, title in enumerate(titles, 1):
        name = re.sub(r"[\[\]:*?/\\'\x00-\x1f\U00010000-\U0010ffff]", " ", title)[:LONGEST_NAME].strip()
        name = f"{name[: LONGEST_NAME - 4]} {number}" if name.lower() in taken else name
        taken.add(name.lower())
        yield name
