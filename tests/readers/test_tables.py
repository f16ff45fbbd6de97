"""Tables as people save them, and the lists and data frames of Python."""

import csv
import io
import json
import random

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


def csv_of(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("seed", range(40))
def test_a_row_with_usual_names_in_it_is_no_header(table, seed):
    chance = random.Random(seed)
    names = ["Feedback", "Message", "Question", "Content", "Review", "Title", "Text", "Phone", "Bug"]
    width = chance.randrange(4)
    texts = [f"The tap in room {n} has been dry for a week." for n in range(chance.randrange(4, 20))]
    if not width:
        texts[chance.randrange(1, len(texts))] = chance.choice(names)
    header = [*["Channel", "Kind", "Desk"][:width], chance.choice(["What could be better?", "Customer wrote"])]
    assert [d.text for d in table(csv_of([header, *([*chance.choices(names, k=width), t] for t in texts)]))] == texts


@pytest.mark.parametrize(
    "layout",
    [
        "Spring survey\n\nWhat should change?\n{}\n{}\n{}",
        "# Exported in May\n# By the town\nWhat should change?\n{}\n{}\n{}",
        "Spring survey\nanswer\n{}\n{}\n{}",
        "Survey of the spring\nAll wards of the city together\n\ncomment\n{}\n{}\n{}",
        'Query,shade\nid,text\n1,"{}"\n2,{}\n3,{}',
        'V1,V2,Q1\nResponseID,Set,What to change?\nR_a,The usual set,"{}"\nR_b,The usual set,{}\nR_c,The usual set,{}',
        'StartDate,Q1\nStart Date,Tell us what to change\n2024-01-02,"{}"\n2024-01-03,{}\n2024-01-04,{}',
        'nr,wish\nNumber,What should change?\n1,"{}"\n2,{}\n3,{}',
        'Respondent ID,What to change?\n,Open-Ended Response\n11,"{}"\n12,{}\n13,{}',
        'Nr,Rate,,,What to change?\n,Bus,Tram,Park,Open-Ended Response\n11,1,2,3,"{}"\n12,1,2,3,{}\n13,1,2,3,{}',
        'Age,Year,Wish\nunknown,unknown,"{}"\n30,2024,{}\n41,2024,{}',
        'id,text\n1,"{}"\n2,{}\nTEXT,ID,Year\n{},3,2024',
        'id,Description,Wish\n1,Web form,"{}"\n2,Web form,{}\n3,Web form,{}',
        'Wish,Q2\n"{}",Neither good nor bad\n{},Neither good nor bad\n{},Neither good nor bad\n,Neither good nor bad',
    ],
)
def test_only_the_answers_are_documents(table, layout):
    texts = ["More shade, if you can", "Fountains that really work", "Benches along the river"]
    assert [document.text for document in table(layout.format(*texts))] == texts


@pytest.mark.parametrize("last", ["Total,,7", "Total,2 answers,7", ",Grand Total,7", "Summe:,2,7", "Average,3.5,3.5"])
def test_a_closing_total_is_reported_and_no_document(table, last):
    collection = table(f"id,text,votes\n1,More shade,3\n2,More water,4\n{last}")
    assert [document.text for document in collection] == ["More shade", "More water"]
    assert [skip.reason for skip in collection.report.skips] == ["it sums up the rows above it"]


@pytest.mark.parametrize(
    "content",
    ["text\nGood\nAverage", "text\nGood\nTotal", "text,stars\nGood,4\nAverage,3", "text,n\nGood,4\nTotal mess,1"],
)
def test_a_last_answer_is_no_total(table, content):
    assert len(table(content)) == 2


@pytest.mark.parametrize(
    "rows",
    [
        ['7,"Too hot here', "8,No shade", '9,A branch of 4"', "10,Fine"],
        ['Bus,"Too hot here', "Tram,No shade", 'Bus,A branch of 4"', "Tram,Fine", "Bus,Good", "Bus,Bad"],
    ],
)
def test_rows_between_two_stray_quotes_are_read_apart(table, rows, caplog):
    assert [d.text for d in table("\n".join(["line,text", *rows]))] == [row.partition(",")[2] for row in rows]
    assert "line 2 opens a quote" in caplog.text


@pytest.mark.parametrize("text", ["Dear all,\nwell, it is hot.\nYours, Anna", "Steps:\n1,open\n2,close", "Room\n5"])
def test_a_cell_of_several_lines_stays_whole(table, text):
    assert [d.text for d in table(csv_of([["id", "text"], [1, text], [2, "Fine"]]))] == [text, "Fine"]


@pytest.mark.parametrize("header", ["id,text", "id,Reaction"])
def test_emoji_are_a_text(table, header):
    assert [document.text for document in table(f"{header}\n1,🌳🌳☀️\n2,🔥🥵🔥")] == ["🌳🌳☀️", "🔥🥵🔥"]


def test_id_is_keywords_plus_among_the_tags_of_web_of_science(table):
    assert table("TI,ID,AB,UT\nShade,HEAT,Cool.,WOS:1")[0].id == "WOS:1"
    assert table("TI,ID,AB\nShade,HEAT; TREES,Cool.")[0].id != "HEAT; TREES"
    assert table("TI,ID,AB\nShade,17,Cool.")[0].id == "17"


@pytest.mark.parametrize(
    ("header", "row", "options"),
    [
        ("Title,Author,Year,Review", "Anna Roe,1999", {}),
        ("Title,Authors,Year,Review", "Anna Roe,1999", {}),
        ("Title,Author,Year,My thoughts", "Anna Roe,1999", {}),
        ("Title,Author,Year,Mine", "Anna Roe,1999", {"text_column": "Mine"}),
        ("Title,Authors,DOI,Comment", "Anna Roe,10.5555/a", {"text_column": "Comment"}),
        ("Title,PM,Description", "7", {}),
        ("Title,DI,IS,SO,Description", "10.5555/a,4,Order", {}),
        ("Title,Creator,Year,Description", "Acme,2020", {}),
    ],
)
def test_rows_of_an_ordinary_table_never_merge(table, header, row, options):
    texts = ["It kept me awake for two whole nights", "The second half drags on for far too long"]
    collection = table("\n".join([header, *(f"A long summer in the town,{row},{text}" for text in texts)]), **options)
    assert [document.text for document in collection] == texts
    assert "pmid" not in collection[0].fields


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Title,Authors,Year", "Roe A,2020"),
        ("Title,Author,Year", "Roe A,2020"),
        ("Title,Author,Year,Notes", "Roe A,2020,Ask the library for a copy of this one"),
        ("Title,Authors,Year,Journal,Comment", "Roe A,2020,Urban Weather,Ask the library for it"),
        ("TI,AU,PY,PM", "Roe A,2020,7"),
    ],
)
def test_a_bare_list_of_references_merges(table, header, row):
    assert len(table(header + f"\nShade trees cool the streets of a town,{row}" * 2)) == 1


@pytest.mark.parametrize(
    "frame",
    ["// Answers\n{}", "# Answers\n{}", "/* Two\nlines */\n{}", "```jsonl\n{}\n```\n", "Here it is:\n```\n{}\n```"],
)
def test_json_lines_behind_a_comment_or_a_fence(table, frame):
    body = "\n".join(map(json.dumps, ROWS))
    assert [document.text for document in table(frame.format(body), "no suffix")] == TEXTS


def test_a_note_that_shows_some_json_is_one_text(table):
    assert table('# Use\n\n```\n{"text": "a"}\n```\n\nThat is all.', "note")[0].text == "That is all."


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("ID,Text,Notes", "{n},{text},Mine,"),
        ("Name,Phone,Description", "Ann Ode,555,{text}"),
        ("Abstract,Abstract text", "Yes,{text}"),
        ("Fault,Comments", "{text},{rarely}"),
    ],
)
def test_the_text_is_found_and_no_person_becomes_a_title(table, header, row):
    texts = [f"The lift stops between floors {n} and {n + 1}" for n in range(12)]
    lines = [
        row.format(n=n, text=text, rarely="" if n else "Called them back twice today") for n, text in enumerate(texts)
    ]
    assert [(one.title, one.text) for one in table("\n".join([header, *lines]))] == [("", text) for text in texts]


def test_a_subtotal_is_no_document(table):
    lines = [f"The lift stops at floor {n},A,1" for n in range(8)]
    assert len(table("\n".join(["Comment,Team,Count", *lines[:2], "Subtotal,,2", *lines[2:]]))) == 8
