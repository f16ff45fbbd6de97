"""Every format gives the same three works, however the file was named, saved or packed."""

import gzip
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conspectus.api.reading import read
from conspectus.errors import InputError
from conspectus.readers import formats, limits
from conspectus.readers.collecting import collect
from conspectus.readers.records import File, UnreadableError

SAMPLES = Path(__file__).parent / "samples"
EXPORTS = sorted(SAMPLES.glob("works*"))
SHADE = "Lime trees lowered the air temperature by 2 °C, and façades stayed cooler all afternoon."
RAIN = "Sedum roofs held back 60% of the summer rain on twelve garages."
WORKS = [
    ("Shade trees cool Zürich's streets", SHADE, ("Müller, Anna", "Okafor, Ben"), 2021, "10.5555/shade.1"),
    ("Green roofs, rain and runoff", RAIN, ("Silva, Inês",), 2019, "10.5555/roof.2"),
    ("Night winds in courtyards", "", ("Tanaka, Ren",), 2023, "10.5555/wind.3"),
]
SAVINGS = {
    "plain": lambda text: text.encode(),
    "bom-crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf16": lambda text: text.encode("utf-16"),
    "cp1252-cr": lambda text: text.replace("\n", "\r").encode("cp1252"),
    "gzip-blank-lines": lambda text: gzip.compress(f"\n\n{text}\n\n".encode()),
}


def facts(collection):
    return [(d.title, d.text, d.authors, d.year, d.doi) for d in collection]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("sample", EXPORTS, ids=lambda path: path.name)
def test_content_decides_the_format(sample, saving, tmp_path):
    (path := tmp_path / "export.txt").write_bytes(SAVINGS[saving](sample.read_text("utf-8")))
    collection = read(path)
    assert facts(collection) == WORKS
    assert collection[1].fields["journal"] == "Roof Letters"
    assert not collection.report.skips


@pytest.mark.parametrize("sample", [path for path in EXPORTS if path.suffix != ".json"], ids=lambda path: path.name)
def test_joined_exports_read_as_both(sample, tmp_path):
    (path := tmp_path / sample.name).write_bytes(sample.read_text("utf-8").encode("utf-8-sig") * 2)
    assert facts(read(path, merge=False)) == WORKS * 2


@pytest.mark.parametrize("name", ["works.ris", "works.nbib", "works.ciw", "works.enw"])
def test_tags_that_went_through_a_word_processor(name, tmp_path):
    text = (SAMPLES / name).read_text("utf-8").replace(" - ", " – ").replace(" ", "\xa0")
    (tmp_path / name).write_text(text, "utf-8")
    assert facts(read(tmp_path / name)) == WORKS


def test_all_formats_in_a_zip_merge_into_three_works(tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for sample in EXPORTS:
            archive.write(sample, f"exports/{sample.name}")
        archive.writestr("__MACOSX/._works.ris", b"\0\5")
    collection = read(tmp_path / "all.zip")
    assert facts(collection) == WORKS
    assert collection[0].fields["pmid"] == "90000001"
    assert len(collection.report.merges) == 3 * (len(EXPORTS) - 1)


@pytest.mark.parametrize(
    ("name", "whole", "broken", "reason"),
    [
        ("works.bib", "runoff}", "runoff", "unclosed brace"),
        ("works.bib", "runoff}", "runoff}}", "a closing brace too many"),
        ("works-pubmed.xml", "</i>", "", "broken XML"),
        ("works.jsonl", 'runoff"', "runoff", "broken JSON"),
        ("works-csl.json", 'runoff"', "runoff", "broken JSON"),
        ("works.csv", 'runoff"', "runoff", "quote"),
        ("works.csv", "Sedum roofs", "Sedum, roofs", "7 cells under 6 columns"),
    ],
)
def test_a_bad_record_spoils_no_other(name, whole, broken, reason, tmp_path):
    (path := tmp_path / name).write_text((SAMPLES / name).read_text("utf-8").replace(whole, broken), "utf-8")
    collection = read(path)
    assert facts(collection) == [WORKS[0], WORKS[2]]
    (skip,) = collection.report.skips
    assert reason in skip.reason
    assert skip.place.spot.startswith("line ")


@pytest.mark.parametrize("sample", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
@given(data=st.data())
def test_no_reader_crashes_on_cut_off_or_scrambled_input(sample, data):
    content = bytearray(sample.read_bytes())
    for _ in range(data.draw(st.integers(0, 6))):
        start, source = data.draw(st.tuples(*[st.integers(0, len(content))] * 2))
        patch = data.draw(st.sampled_from([b"", b"{", b"}", b'"', b"\\", b"\n", b"<", b"\xff", content[source:][:40]]))
        content[start : start + data.draw(st.integers(0, 20))] = patch
    content = content[: len(content) - data.draw(st.integers(0, len(content)))]
    with suppress(UnreadableError):
        name, entries = formats.read(File(sample.name, bytes(content)))
        collection = collect([(sample.name, name, entries)], "", merge=True)
        assert len({document.id for document in collection}) == len(collection)
        assert all(skip.reason for skip in collection.report.skips)


@given(st.text(st.characters(codec="utf-8", exclude_categories=["Cc"], exclude_characters="\ufeff"), min_size=1))
def test_utf8_is_never_taken_for_another_encoding(text):
    assert File("a.txt", text.encode()).text == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (bytes(range(40)), "neither text nor in any format"),
        (b"%PDF-1.7\n1 0 obj", "damaged or cut off"),
        (b'<?xml version="1.0"?><modsCollection/>', "neither PubMed's nor EndNote's"),
        (b"1. Urban Weather. 2021.\n\nShade.\n\nPMID: 90000001\n", "in the format PubMed"),
        (b"[" * 5000 + b'{"text": "x"}' + b"]" * 5000, "nested more than"),
        (b"<html>" + b"<div>" * 3000 + b"Deep", "nested more than"),
        (gzip.compress(b"text")[:-5], "damaged or cut off"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"text"))))), "nested more than"),
    ],
    ids=range(9),
)
def test_an_unreadable_file_is_named_with_the_cause(content, cause, tmp_path):
    (tmp_path / "input.json").write_bytes(content)
    with pytest.raises(InputError, match=f"input.json: .*{cause}"):
        read(tmp_path / "input.json")


def test_an_archive_that_swells_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FREELY_UNPACKED_BYTES", limits.MEGABYTE)
    (tmp_path / "big.gz").write_bytes(gzip.compress(b" " * 3 * limits.MEGABYTE))
    with pytest.raises(InputError, match="unpacks to more than 1 MB"):
        read(tmp_path / "big.gz")


def test_xml_loads_no_entity(tmp_path):
    (tmp_path / "secret").write_text("swordfish")
    doctype = f'<!DOCTYPE xml [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    (tmp_path / "a.xml").write_text(f"{doctype}<xml><record><titles><title>R&D &e; &eacute;</title></titles></record>")
    assert read(tmp_path / "a.xml")[0].title == "R&D &e; é"


@pytest.mark.parametrize(
    ("latex", "title"),
    [
        (r"{\"O}l, \c{c}a, \v Skoda, Stra\ss e, na{\"\i}ve", "Öl, ça, Škoda, Straße, naïve"),
        (r"\emph{E. coli} and {\it {DNA}} in $\beta$-cells", "E. coli and DNA in β-cells"),
        (r"50% of R\&D --- from $5 to $10", "50% of R&D — from $5 to $10"),
        (r"The \"shade\" of $$ trees", 'The "shade" of $$ trees'),
        (r"CO$_2$ on {Fe}@C{60}", "CO2 on Fe@C60"),
    ],
)
def test_latex_becomes_plain_text(latex, title, tmp_path):
    (tmp_path / "a.bib").write_text(f'@string{{uw = "Urban"}}\n@misc{{, title={{{latex}}}, journal = uw # " Weather"}}')
    (document,) = read(tmp_path / "a.bib")
    assert (document.title, document.fields["journal"]) == (title, "Urban Weather")


def test_reading_references_imports_nothing_heavy():
    paths = [str(SAMPLES / "works.ris"), str(SAMPLES / "works.jsonl")]
    code = f"import sys; from conspectus.api.reading import read; read({paths!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"numpy", "lxml", "httpx", "pypdfium2", "trafilatura", "pyarrow", "pylatexenc"}.isdisjoint(loaded)
