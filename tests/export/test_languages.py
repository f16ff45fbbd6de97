"""Chinese, Japanese, Korean and Arabic: in the page, the figures and the other exports."""

from dataclasses import replace

import pypdfium2
import pytest
from export.samples import saved, topic
from lxml import etree, html
from rdflib import SKOS, Graph

from conspectus import export
from conspectus.export.outline import render_text
from conspectus.export.page import search
from conspectus.export.pictures import fonts, typesetting
from conspectus.export.pictures.lines import broken

JAPANESE, ARABIC = "地球温暖化とコンピューターによる天気予報の歴史", "COVID-19 في مصر"
TEXTS = {
    "gas": ("ja", "都市ガスとＡＩの料金"),
    "dregs": ("ja", "コーヒーのｶｽ"),
    "korea": ("ko", "한국어 사전"),
    "sky": ("ko", "파란 하늘"),
    "school": ("ar", "ذهب أحمد إلى البيت وبالمَدْرَسَـــة ٢٥ طالبا"),
    "teacher": ("ar", "سافر معلم لألمانيا"),
    "peace": ("ru", "Мир и труд"),
    "idol": ("ru", "Кумир"),
}
SEARCHES = {  # What each query finds, and highlights.
    "ガス": ("gas", "ガス"),
    "ｶﾞｽ": ("gas", "ガス"),
    "カ": ("dregs", "ｶ"),
    "ai": ("gas", "ＡＩ"),
    "국어": ("korea", "국어"),
    "하": ("sky", "하"),
    "احمد": ("school", "أحمد"),
    "مدرسه": ("school", "وبالمَدْرَسَـــة"),
    "للمدرسة": ("school", "وبالمَدْرَسَـــة"),
    '"الي بيت"': ("school", "إلى البيت"),
    "25": ("school", "٢٥"),
    "ألمانيا": ("teacher", "لألمانيا"),
    "мир": ("peace", "Мир"),
    "علم": (),
}


def world(*names):
    documents = [{"id": id_, "text": text, "language": code} for id_, (code, text) in TEXTS.items()]
    other = {"names": {"en": "Weather", "no code": "x"}, "aliases": ["Weather", "天気"]}
    topics = [topic("j", JAPANESE, "gas dregs", **other), topic("a", ARABIC, "school", aliases=["コロナ"])]
    topics += [topic(f"t{number}", name, "sky") for number, name in enumerate(names)]
    return replace(saved(topics, documents), built_with={"language": "ja"})


def test_the_page_finds_and_highlights_words_however_they_are_written(show):
    page = show(world())
    for query, wanted in SEARCHES.items():
        page.get_by_role("searchbox").fill(query)
        assert page.locator(".card h3").all_text_contents() == [TEXTS[id_][1] for id_ in wanted[:1]], query
        assert page.locator("mark").all_text_contents() == list(wanted[1:]), query


@pytest.mark.parametrize("query", SEARCHES)
def test_a_host_finds_what_the_page_finds(query):
    (pattern,) = map(search.pattern_of, search.terms_of(query))
    assert [id_ for id_, (_, text) in TEXTS.items() if pattern.search(search.folded(text))] == [*SEARCHES[query][:1]]


def test_the_page_gives_texts_their_direction_and_language(show):
    page = show(world())
    settings = "nodes => nodes.map((node) => `${node.lang} ${getComputedStyle(node).direction}`)"
    assert page.locator(".node bdi").evaluate_all(settings) == ["ja ltr", "ja rtl"]
    assert page.locator(".card h3").evaluate_all(settings)[::2] == ["ja ltr", "ko ltr", "ar rtl", "ru ltr"]
    name, count = (page.locator(f"[data-topic=a] {part}").bounding_box() for part in ("bdi", ".count"))
    assert name["x"] + name["width"] < count["x"]


def test_the_page_breaks_a_japanese_name_between_words(show):
    lines = """(name) => {
      name.closest(".node").style.width = "min-content";
      const texts = [...name.childNodes].filter((node) => node.data);
      const rowsOf = (text) => {
        const range = new Range();
        range.selectNodeContents(text);
        return range.getClientRects().length;
      };
      return [name.getClientRects().length, texts.filter((text) => rowsOf(text) === 1).map((text) => text.data)];
    }"""
    rows, whole = show(world()).locator("[data-topic=j] bdi").evaluate(lines)
    assert rows > 2
    assert "".join(whole) == JAPANESE
    assert "コンピューターによる" in whole


def test_the_page_compares_and_filters_by_the_names_of_languages(show):
    page = show(world(), "tab=compare&compare=language")
    assert page.locator("thead bdi").all_inner_texts() == ["Arabic", "Japanese", "Korean", "Russian"]
    page.locator(".share").nth(1).click()
    assert page.locator(".active").inner_text() == "Language: Japanese ✕"
    assert page.locator(".card").count() == 2
    assert "In EnglishWeather" in page.locator(".naming").text_content()


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("ja", ["地球温暖化と", "コンピューターによる天気", "予報の歴史"]),
        ("zh", ["新能源汽车（电动汽车）的", "发展历史与未来"]),
        ("ko", ["인공지능과 자연어 처리에서", "대규모 언어 모델"]),
    ],
)
def test_a_figure_breaks_names_between_words(language, lines):
    assert broken((" " if language == "ko" else "").join(lines), language) == lines


def test_a_pdf_prints_each_name_within_its_box(written, caplog):
    if typesetting.measure([("天한م", False)], fonts.LATIN).missing:
        pytest.skip("needs fonts-noto-cjk and fonts-dejavu-core")
    topic_map = world("fish 深度学习", "한국어 사전")
    sheet = pypdfium2.PdfDocument(written(topic_map, ".pdf"))[0]
    text, top = sheet.get_textpage(), sheet.get_height()
    rects = etree.parse(written(topic_map, ".svg")).findall("{*}g/{*}rect")
    for rect, each in zip(rects, topic_map.topics, strict=True):
        x, y, width, height = (float(rect.get(name)) for name in ("x", "y", "width", "height"))
        printed = "".join(text.get_text_bounded(x, top - y - height, x + width, top - y).split())
        assert sorted(printed) == sorted(f"{each.name.replace(' ', '')}{len(each.documents)}")
    lefts = {letter: text.get_charbox(text.get_text_range().index(letter))[0] for letter in "Cفص"}
    assert lefts["ص"] < lefts["ف"] < lefts["C"]
    assert not caplog.records


def test_a_missing_font_is_named_in_a_warning_and_in_the_figure(written, caplog):
    unassigned = "\u0378"
    sheet = pypdfium2.PdfDocument(written(saved([topic("t", f"Café {unassigned}", "1")], [{"id": "1"}]), ".pdf"))[0]
    advice = "No font has the sign U+0378: install Noto, on Debian or Ubuntu as fonts-noto-core."
    assert caplog.messages == [f"The figure has empty boxes. {advice}"]
    assert advice in sheet.get_textpage().get_text_range()


def test_the_advice_names_each_script_with_its_package():
    assert fonts.advice("天気のภา") == [
        "No font has the Thai letters: install Noto, on Debian or Ubuntu as fonts-noto-core.",
        "No font has Japanese or Chinese characters: install Noto, on Debian or Ubuntu as fonts-noto-cjk.",
    ]


def test_skos_has_a_name_for_each_language(written):
    graph = Graph().parse(written(world(), ".ttl"))

    def labels(predicate):
        return {(str(label), label.language) for label in graph.objects(None, predicate)}

    assert labels(SKOS.prefLabel) == {("Cities", None), (JAPANESE, "ja"), ("Weather", "en"), (ARABIC, "ja")}
    assert labels(SKOS.altLabel) == {("天気", None), ("コロナ", "ja")}


def test_an_arabic_name_leaves_its_count_in_place(written):
    line = f"\u2067{ARABIC}\u2069 (1)"
    assert line in render_text(world())
    assert line in written(world(), ".md").read_text("utf-8")


def test_a_site_names_its_files_in_any_script(tmp_path):
    export.save_map(world("ガス", "カス", "Café", "Мой край", "𠮷" * 99), tmp_path / "site", format_="site")
    front = html.fromstring((tmp_path / "site/index.html").read_bytes())
    names = front.xpath("//strong/a/@href")
    stems = [JAPANESE, "covid-19-في-مصر", "ガス", "カス", "cafe", "мой-край", "𠮷" * 36]
    assert names == [f"topic-{stem}.html" for stem in stems]
    assert all((tmp_path / "site" / name).exists() for name in names)
    assert front.xpath("//strong/a[@dir='rtl']/text()") == [ARABIC]
