"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from functools import partial

from conspectus.readers import limits
from conspectus.readers.inputs import DAMAGE
from conspectus.readers.records import File, Records, UnreadableError
from conspectus.readers.tables import grids
from conspectus.readers.tables.objects import plain_value
from conspectus.report import Place, Skip

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^<>/]*>')
DAMAGED = "it is a damaged workbook, or another office file. Save it as CSV, PDF or text"


def recognises(file: File) -> bool:
    """Tell whether the file is an office file, old or new; other zip files have been unpacked by now."""
    return file.content.startswith(SIGNATURES)


def read(file: File) -> Records:
    """Yield the records of the sheet with the most usual column names, and of other sheets with its header."""
    numbered = {name: [(n, row) for n, row in enumerate(rows, 1) if any(row)] for name, rows in sheets(file).items()}
    found = {name: grid for name, grid in numbered.items() if grid}
    headers = {name: grid[grids.header_position(grid, file.columns)][1] for name, grid in found.items()}
    main = max(found, key=lambda name: (grids.known_names(headers[name], file.columns), len(found[name])), default="")
    for name, grid in found.items():
        sheet = f"sheet {name!r} " if len(found) > 1 else ""
        if {cell.lower() for cell in headers[name] if cell} == {cell.lower() for cell in headers[main] if cell}:
            yield from grids.records(file, grid, partial(_place, file, sheet))
        else:
            yield Skip(Place(file.name, sheet.strip()), f"its columns are not those of {main!r}. Save it on its own")


def _place(file: File, sheet: str, number: int) -> Place:
    return Place(file.name, f"{sheet}row {number}")


def sheets(file: File) -> dict[str, list[list[str]]]:
    """Return the rows of each visible sheet, by its name, with each cell as it would stand in a CSV file."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    _check_size(file)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.content))
        names = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        cells = {name: workbook.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}
    except PasswordError:
        raise UnreadableError("the workbook needs a password. Save a copy without one") from None
    except BaseException as error:
        # The library is written in Rust, and its panic at a damaged file is no Exception.
        if not isinstance(error, CalamineError | OSError) and type(error).__name__ != "PanicException":
            raise
        raise UnreadableError(DAMAGED) from None
    return {name: [[str(plain_value(cell)).strip() for cell in row] for row in rows] for name, rows in cells.items()}


def _check_size(file: File) -> None:
    """Refuse a sheet with a stray cell far from the others: the library would make room for all between them."""
    if not file.content.startswith(SIGNATURES[0]):
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.content))
        sizes = [_cells(archive.read(name)) for name in archive.namelist() if name.startswith("xl/worksheets/")]
    except (*DAMAGE, RuntimeError):
        raise UnreadableError(DAMAGED) from None
    if sum(sizes) > limits.CELLS:
        raise UnreadableError(
            f"it spans more than the limit of {limits.CELLS:,} cells. Copy the table to a new workbook"
        )


def _cells(sheet: bytes) -> int:
    columns, rows = set(), 0
    for cell in FILLED_CELL.finditer(sheet):
        columns.add(cell[1])
        rows = max(rows, int(cell[2]))
    widths = (sum((letter - 64) * 26**n for n, letter in enumerate(reversed(column))) for column in columns)
    return rows * max(widths, default=0)
