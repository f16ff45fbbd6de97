"""The figure of the documents as points, read back by an XML parser and PDFium."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pypdfium2
import pytest
from export.samples import HOSTILE, cities, generated, hostile, saved, topic
from lxml import etree

from conspectus.export.pictures import points, shades, style
from conspectus.export.wording import name_of

SVG = {"s": "http://www.w3.org/2000/svg"}


def drawn(topic_map):
    figure = etree.fromstring(points.render(topic_map, ".svg"))
    return lambda path: figure.xpath(path, namespaces=SVG)


def squeezed(texts):
    return re.sub(r"[\s\u2067\u2069]", "", "".join(texts))


def dots(path):
    return np.array(re.findall(r"M([\d.]+) ([\d.]+)", path.get("d")), float)


def numbers(element, *names):
    return [float(element.get(name)) for name in names or ("x", "y", "width", "height")]


def test_each_document_is_one_dot_in_the_shade_of_its_main_topic():
    paths = drawn(cities())("//s:g[@id='points']/s:path")
    counts = {path.get("stroke"): len(dots(path)) for path in paths}
    assert counts.pop(shades.GREY) == 1
    assert sorted(counts.values()) == [1, 1, 1, 1, 2]


def test_a_tree_has_the_hue_that_it_has_in_the_other_figure():
    def tint(colour):
        channels = np.array(list(bytes.fromhex(colour[1:])), float)
        return (channels - channels.mean()) / channels.std()

    trees = saved([topic(f"t{n}", f"Tree {n}", f"d{n}") for n in range(10)], [{"id": f"d{n}"} for n in range(10)])
    ours = np.array([tint(colour) for colour in drawn(trees)("//s:g[@id='points']/s:path/@stroke")])
    assert (ours @ np.array([tint(line) for _, line in style.COLOURS]).T).argmax(axis=1).tolist() == list(range(10))


def test_a_name_stands_by_most_of_its_points_and_not_at_their_mean():
    ids = [str(number) for number in range(40)]
    places = {"x": [n % 6 * 150 for n in range(30)] + [10_000] * 10, "y": [n // 6 * 150 for n in range(40)]}
    topic_map = saved([topic("t", "Heat", " ".join(ids))], [{"id": id_} for id_ in ids])
    find = drawn(replace(topic_map, extra={"points": places}))
    (x,) = numbers(find("//s:g/s:rect")[0], "x")
    assert x - 10 < dots(find("//s:g[@id='points']/s:path")[0])[:30, 0].max()


@pytest.mark.parametrize("size", [30, 110])
def test_every_name_is_there_once_with_its_count_and_no_two_overlap(size):
    topic_map = generated(0, size)
    find = drawn(topic_map)
    shown = [squeezed(group.itertext()) for group in find("//s:g[s:text]")]
    assert sorted(shown) == sorted(squeezed(f"{name_of(one)}{len(one.documents)}") for one in topic_map.topics)
    assert bool(find("//s:circle")) == (size > 100)
    plates = list(map(numbers, find("//s:g/s:rect")))
    assert all(x >= 0 and y >= 0 and x + width <= points.WIDTH for x, y, width, _ in plates)
    for (x, y, width, height), (u, v, across, down) in combinations(plates, 2):
        assert x + width <= u or u + across <= x or y + height <= v or v + down <= y


def test_in_print_a_plate_holds_its_name():
    find, (sheet,) = drawn(cities()), pypdfium2.PdfDocument(points.render(cities(), ".pdf"))
    text, top = sheet.get_textpage(), sheet.get_height()
    plates = map(numbers, find("//s:g/s:rect"))
    printed = [squeezed(text.get_text_bounded(x, top - y - high, x + wide, top - y)) for x, y, wide, high in plates]
    assert sorted(printed) == ["Drains1", "Flooding3", "Greenroofs1", "Roofs?2", "Urbanheatisland4"]
    assert squeezed([*style.caption(cities()), points.READING]) in squeezed(text.get_text_range())


def test_names_of_any_script_stay_text_and_the_count_follows_in_their_direction():
    find = drawn(hostile())
    groups = {squeezed(group.itertext()): group.findall("s:text", SVG) for group in find("//s:g[s:text]")}
    assert groups.keys() == {squeezed(name) + "1" for name in HOSTILE}
    for name, is_leftward in ((HOSTILE[-1], True), (HOSTILE[-2], False)):
        line, count = groups[squeezed(name) + "1"]
        assert (numbers(count, "x") < numbers(line, "x")) == line.text.startswith("\u2067") == is_leftward


@pytest.mark.parametrize("count", [0, 1, 2])
def test_a_tiny_map_is_drawn_with_its_empty_topic_in_the_key(count):
    tiny = saved([topic("t", "Nothing", "")], [{"id": str(number)} for number in range(count)])
    assert drawn(tiny)("//s:g[s:circle]/s:text/text()") == ["Nothing", "0"]
    assert points.render(tiny, ".png").startswith(b"\x89PNG")
