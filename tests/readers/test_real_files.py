"""Real exports, PDFs and web pages, against the tables that say what they hold."""

import csv
import random
from contextlib import suppress

import pytest

from conspectus.api.reading import as_records, read
from conspectus.errors import InputError

KINDS = "ris bibtex medline pubmed-xml wos-plain wos-tab csv endnote-xml csl-json excel bookmarks pdf text html"
# The table counts three of Firefox's saved queries (place:...) as links. They are no documents, and are skipped.
CORRECTIONS = {
    "bookmarks/firefox_nested.htm": {
        "records": "21",
        "first_title": "Timeline of the Elves in Tolkien’s works | LotrProject Blog",
    }
}


def table(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.fixture
def files(shared):
    return shared / "data" / "files"


@pytest.mark.parametrize("kind", KINDS.split())
def test_records_abstracts_and_first_title(files, kind):
    rows = [row for row in table(files / "expected.tsv") if row["path"].startswith(f"{kind}/")]
    assert rows
    for row in (row | CORRECTIONS.get(row["path"], {}) for row in rows):
        if row["notes"].startswith("scan"):  # The table counts a record, but one without any text is reported.
            with pytest.raises(InputError, match="it is a scan"):
                read(files / row["path"])
            continue
        documents = as_records(files / row["path"])
        abstracts = row["records"] if row["with_abstract"] == "n/a" else row["with_abstract"]
        found = len(documents), sum(bool(document.text) for document in documents), documents[0].title
        assert found == (int(row["records"]), int(abstracts), row["first_title"]), row["path"]


def test_web_pages_keep_and_drop_the_right_passages(files):
    rows = [list(row.values()) for row in table(files / "html-expected.tsv")]
    texts = {path: " ".join(read(files / path)[0].text.split()) for path in {row[0] for row in rows}}
    met = sum((passage in texts[path]) == (kind == "keep") for path, kind, passage in rows)
    assert met >= 0.9 * len(rows)


@pytest.mark.parametrize("name", ["excel/embase.xlsx", "excel/wos_savedrecs.xls", "pdf/tucker2007_two_column.pdf"])
def test_damaged_binary_files_give_documents_or_a_message(files, name, tmp_path):
    chance, whole = random.Random(0), (files / name).read_bytes()
    for attempt in range(6):
        content = bytearray(whole[: chance.randrange(len(whole))] if attempt % 2 else whole)
        for _ in range(5):
            content[chance.randrange(len(content))] = chance.randrange(256)
        (tmp_path / "damaged").write_bytes(content)
        with suppress(InputError):
            assert all(document.title or document.text for document in read(tmp_path / "damaged"))
