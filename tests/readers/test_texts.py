"""Texts, web pages, PDFs and bookmarks."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from conspectus.api.reading import read
from conspectus.errors import InputError

SAMPLES = Path(__file__).parent / "samples"


def pdf(lines, title=""):
    """Return a one-page PDF of lines, each with its size, place and text."""
    stream = "\n".join(f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET" for size, x, y, text in lines)
    font = "<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Courier >> >> >>"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R /Resources {font} >>",
        f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        f"<< /Title ({title}) >>",
    ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R /Info 5 0 R >>\n%%EOF".encode()


PAPER = [
    (20, 50, 750, "Shade in the City"),
    (13, 50, 700, "1 Trees"),
    (10, 50, 680, "Lime trees lowered the air tempera-"),
    (10, 50, 668, "ture of every street that we walked"),
    (10, 50, 656, "along in the summer, and they also"),
    (10, 320, 700, "kept the walls of the houses cool."),
    (10, 320, 676, "Roofs are another matter."),
    (10, 300, 30, "7"),
]


def test_a_pdf_gives_its_title_headings_and_whole_paragraphs(tmp_path):
    (tmp_path / "download").write_bytes(pdf(PAPER, "draft_v3.docx"))
    (document,) = read(tmp_path / "download")
    assert document.title == "Shade in the City"
    assert document.text.split("\n\n") == [
        "1 Trees",
        "Lime trees lowered the air temperature of every street that we walked along in the summer, and they also "
        "kept the walls of the houses cool.",
        "Roofs are another matter.",
    ]


def test_metadata_tells_the_title_from_a_larger_masthead(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf([(30, 50, 775, "Urban Weather"), *PAPER], "Shade in the City"))
    assert read(tmp_path / "a.pdf")[0].title == "Shade in the City"


def test_a_pdf_without_text_says_so(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf([]))
    with pytest.raises(InputError, match="OCR"):
        read(tmp_path / "a.pdf")


def test_a_page_gives_its_main_text_in_blocks():
    (document,) = read(SAMPLES / "page.html")
    first, heading, last = document.text.split("\n\n")
    assert (document.title, heading) == ("Shade in Zürich", "What it costs")
    assert "the façades behind them stayed cooler all afternoon." in first
    assert last.endswith("summer storms.")


def test_a_page_in_the_encoding_that_it_declares(tmp_path):
    (tmp_path / "a.html").write_bytes('<html><meta charset="windows-1251"><title>Тень</title>'.encode("cp1251"))
    assert read(tmp_path / "a.html")[0].title == "Тень"


def test_markdown_loses_its_marks_and_code():
    (document,) = read(SAMPLES / "note.md")
    assert document.title == "Shade in Zürich"
    assert document.text == "Lime trees cool the street, and its façades.\n\nCosts\n\nA large pit"


def test_a_folder_of_texts_gives_a_document_for_each(tmp_path):
    texts = {
        "a.txt": "Shade\n\nTrees cool, and roofs too.\nWalls, however, do not.",
        "b.txt": "A sentence that runs\non into the next line.",
        "c.txt": "Dear Anna,\nthank you, truly.\nYours, Ben",
        "d.md": "# Tool\n\nCite it:\n\n```\n@misc{a, title={Tool}}\n```",
        "e.txt": "\tThe night was hot.\n\tNo rain fell.\n\tNobody slept.",
        ".hidden": "Not this.",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    assert [(d.id, d.title) for d in read(tmp_path)] == [
        ("a.txt", "Shade"),
        ("b.txt", ""),
        ("c.txt", ""),
        ("d.md", "Tool"),
        ("e.txt", ""),
    ]


def test_bookmarks():
    shade, roofs = collection = read(SAMPLES / "bookmarks.html")
    assert (shade.title, shade.text, shade.year) == ("Shade & façades", "Why lime trees help", 2021)
    assert (shade.url, shade.fields["folder"]) == ("https://example.org/shade?a=1&b=2", "Heat")
    assert (roofs.text, roofs.fields) == ("", {})
    assert len(collection.report.skips) == 1


def test_fetch_adds_each_page_and_survives_a_dead_link(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("CONSPECTUS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=SAMPLES)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        base = f"http://127.0.0.1:{server.server_port}"
        links = f'<DT><A HREF="{base}/page.html">Shade</A><DD>Mine<DT><A HREF="{base}/gone">Gone</A>'
        (tmp_path / "b.html").write_text(f"<!DOCTYPE NETSCAPE-Bookmark-file-1>{links}")
        shade, gone = read(tmp_path / "b.html", fetch=True)
        server.shutdown()
    assert shade.text.startswith("Mine\n\nLime trees lowered")
    assert (gone.title, gone.text) == ("Gone", "")
    assert "1 of 2 pages could not be fetched" in caplog.text
    assert "404" in caplog.text


@pytest.mark.parametrize("frame", ["{}", "<div>{}</div>", "<main>{}</main>"])
@pytest.mark.parametrize(
    "items",
    [
        "<ul><li>Limes for wide streets</li><li>Planes for <b>squares</b></li></ul>",
        "<ol><li><p>Limes for wide streets</p><li><p>Planes for squares</p></ol>",
        "<ul><li>Limes for wide streets<ul><li>Planes for squares</li></ul></li></ul>",
        "<dl><dt>Limes for wide streets<dd>Planes for squares</dl>",
        "<h2>Limes for wide streets</h2><ul><li>Planes for squares</ul>",
        "<div><ul><li>Limes for wide streets<li>Planes for squares</ul></div>",
    ],
)
def test_a_page_keeps_the_lists_of_its_text_and_drops_its_menu(tmp_path, frame, items):
    first, last = (f"The {word} trees of the town were planted to cool its streets. " * 4 for word in ("old", "new"))
    menu = '<ul><li><a href="/">Home</a><li><a href="/about">About us</a></ul>'
    body = frame.format(f"<p>{first}</p>{items}<p>{last}</p>")
    (tmp_path / "a.html").write_text(f"<html><title>Trees</title><body>{menu}{body}")
    blocks = read(tmp_path / "a.html")[0].text.split("\n\n")
    assert blocks == [first.strip(), "Limes for wide streets", "Planes for squares", last.strip()]
