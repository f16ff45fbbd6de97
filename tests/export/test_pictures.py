"""The figures, read back by an XML parser, PDFium and Graphviz."""

import struct
from itertools import combinations

import pypdfium2
import pytest
from export.samples import HOSTILE, cities, generated, hostile, saved, topic
from lxml import etree

SVG = {"s": "http://www.w3.org/2000/svg"}


def squeezed(text):
    return "".join(text.split()).replace("\u2067", "").replace("\u2069", "")


def test_svg_holds_the_names_as_text_and_no_markup(written):
    figure = etree.parse(written(hostile(), ".svg"))
    groups = figure.xpath("//s:g[s:rect]", namespaces=SVG)
    assert [squeezed("".join(group.itertext())) for group in groups] == [squeezed(name) + "1" for name in HOSTILE]
    assert {etree.QName(node).localname for node in figure.iter()} == {"svg", "title", "g", "rect", "text"}


@pytest.mark.parametrize("seed", range(3))
def test_boxes_do_not_overlap_and_hold_their_printed_text(written, seed):
    topic_map = generated(seed, 40, depth=4)
    rects = etree.parse(written(topic_map, ".svg")).xpath("//s:g/s:rect", namespaces=SVG)
    boxes = [[float(rect.get(name)) for name in ("x", "y", "width", "height")] for rect in rects]
    for (x, y, width, height), (u, v, across, down) in combinations(boxes, 2):
        assert x + width <= u or u + across <= x or y + height <= v or v + down <= y
    sheet = pypdfium2.PdfDocument(written(topic_map, ".pdf"))[0]
    text, top = sheet.get_textpage(), sheet.get_height()
    printed = [text.get_text_bounded(x, top - y - height, x + width, top - y) for x, y, width, height in boxes]
    wanted = [f"{each.name}{len(each.documents)}" for each in topic_map.topics]
    letters = lambda texts: sorted(sorted(filter(str.isalnum, one)) for one in texts)  # noqa: E731
    assert letters(printed) == letters(wanted)


def test_a_long_word_stays_whole(written):
    name = "Kraftfahrzeughaftpflichtversicherung"
    figure = etree.parse(written(saved([topic("t", f"{name} im Ausland", "1")], [{"id": "1"}]), ".svg"))
    assert figure.xpath("//s:g/s:text/text()", namespaces=SVG) == [name, "im Ausland", "1"]


def test_pdf_prints_hostile_names_as_they_are(written):
    (sheet,) = pypdfium2.PdfDocument(written(hostile(), ".pdf"))
    text = squeezed(sheet.get_textpage().get_text_range())
    assert '#panic("x")$y${z}100%' in text
    assert "Обучениесподкреплением" in text


def test_png_is_the_figure_at_300_dots_per_inch(written):
    picture = written(cities(), ".png").read_bytes()
    points = pypdfium2.PdfDocument(written(cities(), ".pdf"))[0].get_size()
    assert picture.startswith(b"\x89PNG")
    assert struct.unpack(">II", picture[16:24]) == pytest.approx([length * 300 / 72 for length in points], abs=1)


def graph_of(path):
    return pytest.importorskip("pygraphviz", reason="needs pygraphviz").AGraph(string=path.read_text("utf-8"))


def test_graphviz_reads_the_links(written):
    graph = graph_of(written(cities(), ".dot"))
    assert {(upper.attr["label"], lower.attr["label"]) for upper, lower in graph.edges()} == {
        ("Urban heat island (4)", "Roofs? (2)"),
        ("Roofs? (2)", "Green roofs (1)"),
        ("Flooding (3)", "Green roofs (1)"),
        ("Flooding (3)", "Drains (1)"),
    }


def test_graphviz_draws_hostile_names_as_they_are(written):
    drawn = etree.fromstring(graph_of(written(hostile(), ".dot")).draw(format="svg", prog="dot"))
    nodes = drawn.xpath("//s:g[@class='node']", namespaces=SVG)
    names = [squeezed("".join(node.xpath("s:text/text()", namespaces=SVG))) for node in nodes]
    assert sorted(names) == sorted(squeezed(name) + "(1)" for name in HOSTILE)


@pytest.mark.parametrize("topics", [[], [topic("t", "\x00\x1b\ud800", "")]])
def test_a_map_with_nothing_to_draw_gives_its_caption(written, topics):
    text = pypdfium2.PdfDocument(written(saved(topics, [{"id": "1"}]), ".pdf"))[0].get_textpage().get_text_range()
    assert "1 document under no topic" in text
