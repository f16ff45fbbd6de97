import csv
import io
import json

import pytest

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


def test_a_thesaurus_may_be_a_workbook(tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in [["label", "replace by"], *ROWS]:
        book.active.append([cell or None for cell in row])
    book.save(tmp_path / "thesaurus.xlsx")
    assert read_synonyms(tmp_path / "thesaurus.xlsx") == (GROUPS, IGNORED)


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
