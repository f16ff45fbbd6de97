"""Excel and OpenDocument workbooks."""

import io
from typing import Any

from conspectus.readers.objects import plain_value
from conspectus.readers.records import File, UnreadableError

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def is_workbook(file: File) -> bool:
    """Tell whether the file is an office file, old or new; other zip files have been unpacked by now."""
    return file.content.startswith(SIGNATURES)


def sheets(file: File) -> dict[str, list[list[Any]]]:
    """Return the rows of each visible sheet, by its name."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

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
        raise UnreadableError("it is a damaged workbook, or another office file. Save it as CSV, PDF or text") from None
    return {name: [[plain_value(cell) for cell in row] for row in rows] for name, rows in cells.items()}
