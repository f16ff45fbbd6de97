"""Workbooks: which sheets and columns are read, and sheets that are mostly empty."""

import io
import logging
import zipfile

import pytest
import xlwt

from conspectus.api.reading import read
from conspectus.errors import InputError
from conspectus.readers import formats
from conspectus.readers.records import Columns, File

ANSWERS = [["Nr", "What should change?"], ["1", "More shade at the bus stop"], ["2", "Fountains that really work"]]
WORKS = [["Title", "Abstract", "Author", "Mail"], ["Shade", "Lime trees cool.", "Anna Roe", "a@example.org"]]


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def xlsx(sheets, *, hidden=(), head="", stray=()):
    """Return a workbook; `head` stands before each sheet's cells, and `stray` are further cells' addresses."""

    def cell(address, text):
        return f'<c t="inlineStr" r="{address}"><is><t>{text}</t></is></c>'

    members, listed, links = {"[Content_Types].xml": "<Types/>"}, "", ""
    for n, (name, rows) in enumerate(sheets.items()):
        cells = [[cell(f"{chr(65 + c)}{r}", text) for c, text in enumerate(row)] for r, row in enumerate(rows, 1)]
        data = "".join(f"<row>{''.join(row)}</row>" for row in [*cells, *([cell(at, "x")] for at in stray)])
        members[f"xl/worksheets/s{n}.xml"] = f"<worksheet>{head}<sheetData>{data}</sheetData></worksheet>"
        listed += f'<sheet name="{name}" state="{"hidden" if name in hidden else "visible"}" r:id="r{n}"/>'
        links += f'<Relationship Id="r{n}" Type="{KINDS}/worksheet" Target="worksheets/s{n}.xml"/>'
    main = f'<Relationship Id="w" Type="{KINDS}/officeDocument" Target="xl/workbook.xml"/>'
    members["_rels/.rels"] = f"<Relationships>{main}</Relationships>"
    members["xl/workbook.xml"] = f'<workbook xmlns:r="{KINDS}"><sheets>{listed}</sheets></workbook>'
    return zipped(members | {"xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>"})


KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
COLUMN = "<table:table-column/>"


def ods_row(cells, down=1, across=1):
    opening = f'<table:table-cell office:value-type="string" table:number-columns-repeated="{across}">'
    inside = "".join(f"{opening}<text:p>{cell}</text:p></table:table-cell>" for cell in cells) or "<table:table-cell/>"
    return f'<table:table-row table:number-rows-repeated="{down}">{inside}</table:table-row>'


def ods(rows, *, head="", foot=""):
    style = '<style:style style:name="thin"><style:table-column-properties style:column-width="0cm"/></style:style>'
    table = f'<table:table table:name="S">{head}{"".join(map(ods_row, rows))}{foot}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content>{style}{table}</office:document-content>",
        }
    )


@pytest.fixture
def book(tmp_path):
    def book(content, **options):
        (tmp_path / "book").write_bytes(content)
        return read(tmp_path / "book", **options)

    return book


def records(content, **columns):
    return list(formats.read(File("book", content, Columns(**columns)))[1])


def test_the_answers_are_read_and_not_their_longer_codebook(book):
    meaning = "A long account of what this column holds, and of how it was asked"
    content = xlsx({"Codes": [["Name", "Text"], *([name, f"{meaning}: {name}"] for name in ANSWERS[0])], "A": ANSWERS})
    assert [document.text for document in book(content)] == [row[1] for row in ANSWERS[1:]]
    assert book(content, text_column="text")[0].text.startswith(meaning)


def test_references_are_read_and_not_a_longer_log(book):
    log = [["Date", "Query"], *([f"2024-01-{n}", f"shade and trees and streets, try {n}"] for n in range(10, 30))]
    assert [document.title for document in book(xlsx({"Log": log, "Works": WORKS}))] == ["Shade"]


def test_a_sheet_that_gained_a_column_is_read_and_a_hidden_one_is_named(book):
    later = [[*row, cell] for row, cell in zip(ANSWERS, ["Ward", "North", "South"], strict=True)]
    collection = book(xlsx({"May": ANSWERS, "June": later, "July": ANSWERS}, hidden=["July"]))
    (skip,) = collection.report.skips
    assert (len(collection), skip.place.spot) == (4, "sheet 'July'")
    assert "hidden" in skip.reason


@pytest.mark.parametrize(
    "content",
    [
        xlsx({"S": WORKS}, head='<cols><col min="3" max="16384" width="9" hidden="1"/></cols>'),
        xlsx(
            {"S": WORKS}, head='<cols><col min="3" max="3" width="0"/><col hidden="true" min="4" max="4"></col></cols>'
        ),
        xlsx({"S": WORKS}, head='<sheetFormatPr defaultColWidth="0"/><cols><col min="1" max="2" width="9"/></cols>'),
        ods(
            WORKS,
            head=COLUMN * 2 + '<table:table-column table:visibility="collapse" table:number-columns-repeated="2"/>',
        ),
        ods(WORKS, head=COLUMN * 2 + '<table:table-column table:style-name="thin"/>' * 2),
        ods(
            WORKS,
            head=f'{COLUMN * 2}<table:table-column-group table:display="false">{COLUMN * 2}</table:table-column-group>',
        ),
    ],
    ids=range(6),
)
def test_hidden_columns_stay_as_fields_without_a_role(content):
    (record,) = records(content)
    assert record.hidden_columns == ("Author", "Mail")
    assert (record.document.text, record.document.authors) == ("Lime trees cool.", ())
    assert record.document.fields == {"Author": "Anna Roe", "Mail": "a@example.org"}
    (record,) = records(content, id="mail")
    assert (record.document.id, record.hidden_columns) == ("a@example.org", ("Author",))


def test_a_hidden_abstract_is_read_only_when_named(book, caplog):
    content = xlsx({"S": WORKS}, head='<cols><col min="2" max="2" hidden="1"/></cols>')
    with caplog.at_level(logging.INFO):
        assert book(content)[0].text == ""
    assert "'Abstract' is hidden" in caplog.text
    assert book(content, text_column="Abstract")[0].text == "Lime trees cool."


def test_a_stray_cell_in_the_far_corner_costs_nothing():
    head = '<cols><col min="16384" max="16384" hidden="1"/></cols>'
    work, stray = records(xlsx({"S": WORKS}, head=head, stray=["XFD1048576"]))
    assert (work.document.title, work.hidden_columns) == ("Shade", ("column 5",))
    assert stray.place.spot == "row 1048576"


def test_the_empty_rest_of_an_ods_sheet_is_no_part_of_it(book):
    assert len(book(ods(WORKS, foot=ods_row([], down=1_048_000)))) == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ods(WORKS, foot=ods_row(["x"], down=900_000, across=900)), "repeated cells unpack to more than 100 MB"),
        (ods(WORKS, foot=ods_row([], down=1_000_000) + ods_row(["x"])), "9 cells over 1,000,003 rows and 4 columns"),
        (xlsx({"S": WORKS}, head='<cols><col min="a"/></cols>'), "damaged"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "a Word document"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": ""}), "OpenDocument text"),
        (b"\xd0\xcf\x11\xe0" + bytes(600) + "WordDocument\0".encode("utf_16_le"), "a Word document"),
    ],
    ids=range(6),
)
def test_an_office_file_is_refused_with_the_true_reason(book, content, cause):
    with pytest.raises(InputError, match=cause):
        book(content)


def test_a_hidden_column_of_an_old_workbook(tmp_path):
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("Works")
    for r, row in enumerate(WORKS):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell)
    sheet.col(3).hidden = True
    workbook.save(tmp_path / "old.xls")
    assert read(tmp_path / "old.xls").rows[0].hidden_columns == ("Mail",)
