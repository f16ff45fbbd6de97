"""What the library does not tell of a sheet before it makes room for it: its extent, and its hidden columns."""

import io
import re
import zipfile
from dataclasses import dataclass, field
from functools import cache
from xml.parsers import expat

from conspectus.readers import limits

FILLED_CELL = re.compile(rb'(<(?:\w+:)?c (?:[^<>]*? )??r=")([A-Z]{1,3})(\d{1,9})(?="[^<>/]*>)')
COLUMN = re.compile(rb"<(?:\w+:)?col\s[^<>/]*")
ODS_CELLS = ("table:table-cell", "table:covered-table-cell")


@dataclass
class Outline:
    """A sheet's extent, up to its last filled cell. Rows and columns count from 1."""

    rows: int = 0
    columns: int = 0
    written: int = 0  # The filled cells that the file spells out.
    repeated_bytes: int = 0  # What its repeated cells would take if it spelt them out too.
    hidden: set[int] = field(default_factory=set)

    @property
    def is_sparse(self) -> bool:
        """Whether the room for all cells is out of proportion to the filled ones."""
        return self.rows * self.columns > max(limits.FREELY_SPANNED_CELLS, limits.SPANNING_RATIO * self.written)


def xls_outlines(content: bytes) -> dict[str, Outline]:
    """Return the hidden columns of an old workbook's sheets. What this library cannot open, the other one explains."""
    import xlrd

    try:
        sheets = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=io.StringIO()).sheets()
    except Exception:  # It fails in many ways that share no base class.
        return {}
    return {
        sheet.name: Outline(
            hidden={n + 1 for n, column in sheet.colinfo_map.items() if column.hidden or not column.width}
        )
        for sheet in sheets
    }


def xlsx_members(archive: zipfile.ZipFile) -> dict[str, str]:
    """Return the member that holds each sheet, by the sheet's name."""
    members = {name.lower(): name for name in archive.namelist()}
    if "xl/workbook.xml" not in members:
        return {}
    links = _elements(archive.read(members["xl/_rels/workbook.xml.rels"]), "Relationship")
    targets = {link["Id"]: "xl/" + link["Target"].lower().lstrip("/").removeprefix("xl/") for link in links}
    sheets = _elements(archive.read(members["xl/workbook.xml"]), "sheet")
    return {sheet["name"]: members[target] for sheet in sheets if (target := targets.get(sheet["id"])) in members}


def _elements(xml: bytes, tag: str) -> list[dict[str, str]]:
    """Return the attributes of each element of a name, all without their prefixes."""
    found = []

    def start(name: str, attributes: dict[str, str]) -> None:
        if name.rpartition(":")[2] == tag:
            found.append({key.rpartition(":")[2]: value for key, value in attributes.items()})

    parser = _parser()
    parser.StartElementHandler = start
    parser.Parse(xml, True)
    return found


def _parser() -> expat.XMLParserType:
    def refuse(*_: object) -> None:
        raise ValueError("A workbook declares no entities.")

    parser = expat.ParserCreate()
    parser.EntityDeclHandler = refuse
    return parser


def xlsx_outline(sheet: bytes) -> Outline:
    """Return the outline of a sheet. A column is hidden by its flag, as a collapsed one is, or by having no width."""
    rows, columns, written = xlsx_filled(sheet)
    outline = Outline(max(rows, default=0), max(columns, default=0), written)
    head = sheet.partition(b"sheetData")[0]
    if re.search(rb'defaultColWidth="0(\.0*)?"', head):
        outline.hidden.update(columns)
    for column in _elements(b"<a>%b</a>" % b"".join(tag + b"/>" for tag in COLUMN.findall(head)), "col"):
        span = range(int(column["min"]), min(int(column["max"]), limits.COLUMNS) + 1)
        if column.get("hidden") in ("1", "true") or float(column.get("width", 1)) == 0:
            outline.hidden.update(span)
        elif "width" in column:
            outline.hidden.difference_update(span)
    return outline


def xlsx_filled(sheet: bytes) -> tuple[list[int], list[int], int]:
    """Return the rows and the columns that hold something, and the number of such cells."""
    rows, columns, written = set(), set(), 0
    for written, cell in enumerate(FILLED_CELL.finditer(sheet), 1):  # noqa: B007
        columns.add(cell[2])
        rows.add(cell[3])
    return sorted(set(map(int, rows))), sorted(map(_number, columns)), written


def xlsx_closed_up(sheet: bytes, rows: list[int], columns: list[int]) -> bytes:
    """Return a sheet without the empty rows and columns between the given ones."""
    new_rows = {row: b"%d" % n for n, row in enumerate(rows, 1)}
    new_columns = {column: _letters(n).encode() for n, column in enumerate(columns, 1)}
    return FILLED_CELL.sub(lambda cell: cell[1] + new_columns[_number(cell[2])] + new_rows[int(cell[3])], sheet)


@cache
def _number(column: bytes) -> int:
    return sum((letter - 64) * int(26**n) for n, letter in enumerate(reversed(column)))


def _letters(column: int) -> str:
    """Return a column's name in a spreadsheet, such as "AB" for 28."""
    return _letters((column - 1) // 26) + chr(65 + (column - 1) % 26) if column else ""


def ods_outlines(content: bytes) -> dict[str, Outline]:
    """Return the outline of each sheet in an OpenDocument's content, by the sheet's name."""
    scan = _OdsScan(_parser())
    scan.parser.StartElementHandler = scan.start
    scan.parser.Parse(content, True)
    return scan.outlines


@dataclass
class _OdsScan:
    """The state of a pass over elements that each stand for a run of equal columns, rows or cells."""

    parser: expat.XMLParserType
    outlines: dict[str, Outline] = field(default_factory=dict)
    outline: Outline = field(default_factory=Outline)
    style: str = ""
    without_width: set[str] = field(default_factory=set)
    groups_shown: list[bool] = field(default_factory=list)
    row: int = 0
    column: int = 0
    height: int = 1
    copies: int = 0  # Those of the open cell, if it is filled.
    opened: int = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name in ODS_CELLS:
            self._cell(attributes)
        elif name == "table:table-row":
            self.height = int(attributes.get("table:number-rows-repeated", 1))
            self.row, self.column = self.row + self.height, 0
        elif name == "table:table-column":
            self._column(attributes)
        elif name == "table:table-column-group":
            self.parser.EndElementHandler = self.end
            self.groups_shown.append(attributes.get("table:display") != "false")
        elif name == "table:table":
            self.outline = self.outlines.setdefault(attributes.get("table:name", ""), Outline())
            self.row = self.column = 0
        elif name == "style:style":
            self.style = attributes.get("style:name", "")
        elif name == "style:table-column-properties" and re.fullmatch(
            r"0(\.0*)?[a-z]*", attributes.get("style:column-width", "")
        ):
            self.without_width.add(self.style)

    def end(self, name: str) -> None:
        if self.copies and name in ODS_CELLS:
            self.outline.repeated_bytes += self.copies * (self.parser.CurrentByteIndex - self.opened)
            self.copies = 0
        elif name == "table:table-column-group":
            self.groups_shown.pop()

    def _cell(self, attributes: dict[str, str]) -> None:
        width, outline = int(attributes.get("table:number-columns-repeated", 1)), self.outline
        self.column += width
        if "office:value-type" in attributes or "office:value" in attributes or "table:formula" in attributes:
            outline.rows, outline.columns = self.row, max(outline.columns, self.column)
            outline.written += 1
            if width * self.height > 1:
                self.copies, self.opened = width * self.height - 1, self.parser.CurrentByteIndex
                self.parser.EndElementHandler = self.end  # Most sheets never need it, and it takes time.

    def _column(self, attributes: dict[str, str]) -> None:
        first = self.column + 1
        self.column += int(attributes.get("table:number-columns-repeated", 1))
        is_shown = attributes.get("table:visibility", "visible") == "visible" and all(self.groups_shown)
        if not is_shown or attributes.get("table:style-name") in self.without_width:
            self.outline.hidden.update(range(first, min(self.column, limits.COLUMNS) + 1))
