import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conspectus.knowledge.dumps import counting
from conspectus.knowledge.names import name_key, numbers
from conspectus.knowledge.wiki import markup, titles
from conspectus.knowledge.wiki.definitions import definition


def parse(text):
    return markup.parse(text, {"template", "file"}, "category")


@pytest.mark.parametrize(
    ("text", "plain", "links"),
    [
        ("{{Box|a={{b|[[C]]}}}}An [[ant]]s' [[B c|''nest'']].", "An ants' nest.", ["ant", "B c"]),
        ("A<ref name=x/> b<ref>[[C]] <i>d</i></ref><!-- [[E]] --> f&nbsp;g", "A b f g", []),
        ("[[File:A.png|thumb|A [[b]] and [http://x.example c]]]D", "D", []),
        ("A\n{| class=x\n| [[B]] {{c\n|}}\n|}\nD", "A D", []),
        (
            "[[de:Ding]][[wikt:thing|thing]] [[:Category:X|x]] [[Dune: Part Two]]",
            "thing x Dune: Part Two",
            ["Dune: Part Two"],
        ),
        ("A ({{IPA|a}}; born 1900) is [https://x.example here] {{unclosed", "A (born 1900) is here {{unclosed", []),
    ],
)
def test_markup_becomes_prose_and_links(text, plain, links):
    content = parse(text)
    assert markup.excerpt(content.sections[0][1], 100) == plain
    assert [target for _, target in content.links] == links
    assert content.categories == []


def test_bold_names_are_found_below_a_box_and_a_picture():
    assert parse("{{Box}}\n[[File:A.png|thumb]]\n'''Ant''' or '''emmet'''\n'''No'''").bold == ["Ant", "emmet"]


@given(st.lists(st.sampled_from(["[[", "]]", "{{", "}}", "|", "\n", "==", "'''", "<ref>", "</ref>", "a", ":", " "])))
def test_any_markup_has_a_lead(pieces):
    assert parse("".join(pieces)).sections[0][0] == ""


@pytest.mark.parametrize(
    ("name", "is_upkeep"),
    [
        *((name, True) for name in ("Articles with short description", "1987 births", "Physics stubs", "Geboren 1788")),
        *((name, True) for name in ("Use dmy dates from May 2020", "CS1 errors: dates", "Lists of minor planets")),
        *((name, False) for name in ("Linked lists", "Web pages", "Category theory", "Particle physics")),
    ],
)
def test_maintenance_categories_are_told_by_name(name, is_upkeep):
    assert titles.is_maintenance(name) == is_upkeep


def test_dates_and_empty_generalities_are_no_topics():
    empty = ["Concepts", "Main topic classifications", "Concepts in physics", "2020 software", "Fields of mathematics"]
    assert not any(map(titles.is_topical, ["1987", "1972 in computing", *(f"Category:{name}" for name in empty)]))
    assert all(map(titles.is_topical, ["Proof by contradiction", "1000 Genomes Project", "Category:Finite fields"]))


def test_a_definition_ends_with_a_sentence():
    first = "A thing, first made by J. Doe in St. Louis (U.S.), is whatever can be named, counted or pointed at."
    assert definition(f"{first} It has many uses.", "en") == first


def test_keys_and_their_numbers_stay_as_stored_packs_have_them():
    phrases = ["Time-series Models", "Schrödinger's cats", "GNNs", "can", "C++", "colour centres", "Navier–Stokes"]
    keys = ["timeserymodel", "schrodingercat", "GNN", "can", "c++", "colorcenter", "navierstoke"]
    assert [name_key(phrase, "en") for phrase in phrases] == keys
    assert name_key("neuronalen Netzen", "de") == "neuronalnetz"
    assert numbers(["", "a", "GNN"]) == [0, -935306948222843915, -1131359785844475585]


@given(pages=st.lists(st.lists(st.sampled_from(["ox", "elk", "yak"]), max_size=8), max_size=5))
def test_phrases_are_counted_once_a_page_and_never_across_pages(tmp_path_factory, pages):
    phrases = sorted(["ox", "elk yak", "yak ox elk", "ox ox ox ox ox"], key=lambda p: numbers([name_key(p, "en")]))
    folder, texts = tmp_path_factory.mktemp("count"), {str(n): " ".join(page) for n, page in enumerate(pages)}
    counting.save_phrases(folder, np.array(numbers([name_key(phrase, "en") for phrase in phrases])))
    places, counts = counting.count_pages(folder, counting.Words.of(texts, "en").to_bytes())
    expected = {phrase: count for phrase in phrases if (count := sum(phrase in text for text in texts.values()))}
    assert {phrases[place]: count for place, count in zip(places, counts, strict=True)} == expected
