import csv
import io
import json
import zipfile

import pytest

from conspectus.keyphrases.vocabulary.reading import read_vocabulary
from conspectus.readers.given import category_names
from conspectus.readers.lists import read_synonyms, read_terms

ROWS = [["bike", "bicycle"], ["survey", ""], ["cycle, pedal", "bicycle"], ["lee, j.", ""], ["a=b", "equality"]]
GROUPS, IGNORED = [["bicycle", "bike", "cycle, pedal"], ["equality", "a=b"]], ["survey", "lee, j."]


def table(rows, separator):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        table([["label", "replace by"], *ROWS], "\t").replace("\t\r", "\r"),
        table([["Our thesaurus"], [], ["Label", "Replace_by"], *ROWS], ","),
        table([["replace by", "id", "label"], *([name, "7", label] for label, name in ROWS)], ";"),
    ],
    ids=["tabs", "commas under a title", "other columns"],
)
def test_a_vosviewer_thesaurus_prefers_its_second_column_and_drops_what_it_does_not_replace(tmp_path, caplog, text):
    (path := tmp_path / "thesaurus.txt").write_bytes(text.encode())
    assert read_synonyms(path) == (GROUPS, IGNORED)
    assert read_terms(path) == IGNORED
    assert "give it as --synonyms" in caplog.text


def write_workbook(path, rows):
    cells = ("".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in row if cell) for row in rows)
    sheet = "".join(f"<row>{row}</row>" for row in cells)
    relation = '<Relationships><Relationship Id="s" Type="{}" Target="{}"/></Relationships>'.format
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("[Content_Types].xml", '<?xml version="1.0"?><Types/>')
        book.writestr("_rels/.rels", relation(f"{kind}/officeDocument", "xl/workbook.xml"))
        book.writestr("xl/workbook.xml", '<workbook><sheets><sheet name="A" r:id="s"/></sheets></workbook>')
        book.writestr("xl/_rels/workbook.xml.rels", relation(f"{kind}/worksheet", "worksheets/a.xml"))
        book.writestr("xl/worksheets/a.xml", f"<worksheet><sheetData>{sheet}</sheetData></worksheet>")
    return path


def test_a_thesaurus_may_be_a_workbook(tmp_path):
    assert read_synonyms(write_workbook(tmp_path / "a.xlsx", [["label", "replace by"], *ROWS])) == (GROUPS, IGNORED)


def test_a_workbook_is_not_taken_for_a_zip_of_skos(tmp_path):
    (term,) = read_vocabulary(write_workbook(tmp_path / "a.xlsx", [["label", "synonyms"], ["Bicycles", "bikes"]]))
    assert term.labels_in("en") == ["Bicycles", "bikes"]


def test_any_other_list_prefers_its_first_name(tmp_path):
    (path := tmp_path / "synonyms.txt").write_text("label,synonyms\nbicycle,bike\nDiabetes, type 2; T2D\n")
    assert read_synonyms(path) == ([["bicycle", "bike"], ["Diabetes, type 2", "T2D"]], [])


@pytest.mark.parametrize(
    "text",
    [
        "Our words\n\nterm,synonyms\nbicycle,bike,cycle",
        "synonym;preferred term\nbike;bicycle;cycle",
        "Remarks,alias 1,name,alias 2\nAsk Ann,bike,bicycle,cycle",
    ],
)
def test_a_header_says_which_column_is_preferred(tmp_path, text):
    (path := tmp_path / "synonyms.csv").write_text(text)
    assert read_synonyms(path).groups == [["bicycle", "bike", "cycle"]]


def test_one_thesaurus_both_replaces_and_drops_keyphrases(run, tmp_path):
    (tmp_path / "thesaurus.txt").write_text(table([["label", "replace by"], *ROWS], "\t"))
    (tmp_path / "a.jsonl").write_text('{"text": "The survey is about the bike. A bike won the survey."}')
    line = json.loads(run("keyphrases", "a.jsonl", "--synonyms", "thesaurus.txt").stdout)
    assert [keyphrase["text"] for keyphrase in line["keyphrases"]] == ["bicycle"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.txt", "Safety, ethics and law\nRobots, drones: a survey\n"),
        ("list.txt", "Categories\r\n\r\n- Safety, ethics and law\r\n- Robots, drones: a survey"),
        ("list.csv", "Safety, ethics and law\nRobots, drones: a survey\n"),
        ("list.csv", '"Safety, ethics and law"\n"Robots, drones: a survey"\n'),
        ("list.csv", '"Safety, ethics and law",Rules\n"Robots, drones: a survey",Machines\n'),
        ("list.csv", "Description;Category\nRules;Safety, ethics and law\nMachines;Robots, drones: a survey\n"),
    ],
)
def test_a_category_keeps_its_commas_and_colons(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert category_names(tmp_path / name) == ["Safety, ethics and law", "Robots, drones: a survey"]
