"""Tables as people save them, and the lists and data frames of Python."""

import json

import pandas as pd
import pytest

from conspectus.api.reading import as_collection, read
from conspectus.errors import InputError
from conspectus.readers.cleaning import clean_year

TEXTS = ["More shade, please", "Fountains that really work", "Fountains that really work"]
ROWS = [{"id": f"r{n}", "text": text} for n, text in enumerate(TEXTS)]


@pytest.fixture
def table(tmp_path):
    def table(content, name="table.csv", **options):
        (tmp_path / name).write_text(content, "utf-8")
        return read(tmp_path / name, **options)

    return table


@pytest.mark.parametrize(
    "layout",
    [
        'id,text\n1,"{}"\n2,{}\n3,{}',
        "Survey, spring 2024\n\n ID ; TEXT \n;\n1;{}\n2;{}\n\n3;{}\n",
        "sep=|\nid|Comment\n1|{}\n2|{}\n3|{}",
        "Who\tWhat should the city change?\nAnna\t{}\nBen\t{}\nRen\t{}",
        "answer\n{}\n{}\n{}",
        "What should the city change?\n{}\n{}\n{}",
        '"who","words"\n"1","a","{}"\n"2","b","{}"\n"3","c","{}"',
        'About,,You\nWho,What to change?,Age\nAnna,"{}",3\nBen,{},4\nRen,{},5',
        'ResponseId;Q1\nResponse ID;What to change?\n{{"ImportId":"_id"}};{{"ImportId":"Q1"}}\nR_1;{}\nR_2;{}\nR_3;{}',
        '1,"{}"\n2,{}\n3,{}',
    ],
)
def test_a_saved_table_gives_every_row_unmerged(table, layout):
    assert [document.text for document in table(layout.format(*TEXTS))] == TEXTS


def test_two_columns_of_prose_need_the_option(table):
    content = "Liked,Disliked\nthe long shady walk,the very loud road\n"
    with pytest.raises(InputError, match=r"'Liked', 'Disliked'.*--text-column"):
        table(content)
    assert table(content, text_column="disliked")[0].text == "the very loud road"
    with pytest.raises(InputError, match="no column 'Loved'"):
        table(content, text_column="Loved")


def test_tickets_with_one_title_and_author_stay_apart(table):
    assert len(table("Title,Author,Created,Description\n" + "No water,Anna Roe,2024-01-02,The tap is dry\n" * 2)) == 2


def test_quotes_that_were_not_doubled(table):
    assert table('Title,Abstract\n"The "urban" heat, again","Hot."\n')[0].title == 'The "urban" heat, again'
    assert table('TI\tAB\n"Urban" heat\tHot.\n')[0].title == '"Urban" heat'


def test_scopus_rows_with_more_funding_texts_than_names(table):
    (document,) = table("Title,Abstract,Funding Text 1,PubMed ID,EID\nShade,Cool.,One fund,Another,123,2-s2\n")
    assert (document.id, document.fields["pmid"]) == ("2-s2", "123")


def test_embase_fields_by_row(table):
    content = "".join(f'"TITLE","{title}"\n"AUTHOR NAMES","Roe A.","Doe B."\n"ABSTRACT","Cool."\n\n' for title in "AB")
    assert [(d.title, d.authors) for d in table(content)] == [(title, ("Roe A.", "Doe B.")) for title in "AB"]


def test_varied_names_of_title_and_abstract(table):
    (document,) = table("DOI,Title of the paper,Abstract (English)\n10.5555/a,Shade,Cool.\n")
    assert (document.title, document.text) == ("Shade", "Cool.")


def test_a_web_page_named_as_a_workbook(table):
    assert table("<table><tr><th>Title<th>Abstract<tr><td>Shade<td>Cool.</table>", "export.xls")[0].text == "Cool."


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
def test_json_as_pandas_writes_it(table, orient):
    assert [d.to_json()["text"] for d in table(pd.DataFrame(ROWS).to_json(orient=orient), "a.json")] == TEXTS


@pytest.mark.parametrize("value", [TEXTS, {"count": 3, "results": ROWS}, {"text": TEXTS}])
def test_plain_json(table, value):
    assert [document.text for document in table(json.dumps(value), "a.json")] == TEXTS


def test_parquet_and_data_frames(tmp_path):
    pd.DataFrame(ROWS).to_parquet(tmp_path / "data.bin")
    assert read(tmp_path / "data.bin").documents == as_collection(pd.DataFrame(ROWS)).documents
    assert [(d.id, d.text) for d in read(tmp_path / "data.bin")] == [(row["id"], row["text"]) for row in ROWS]


@pytest.mark.parametrize("date", ["2021", "2021.0", "14.03.2021", "3/14/21", "Mar 14, 2021", "20210314", "44269", 2021])
def test_any_spelling_of_a_date(date):
    assert clean_year(date) == 2021
