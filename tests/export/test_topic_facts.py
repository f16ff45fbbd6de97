"""Kinds, related topics, credits and doubtful names in the files."""

import csv
import json
from dataclasses import replace

import pytest
from export.samples import bare, cities, kinded, saved, topic
from rdflib import DCTERMS, RDFS, SKOS, Graph

import conspectus
from conspectus import export
from conspectus.api.reading import as_collection
from conspectus.export.outline import render_text
from conspectus.export.wording import DOUBT_LEGEND

COLUMNS = ["topic", "topic_kind", "topic_kinds", "topic_doubtful", "topics_doubtful"]


def sure():
    return replace(cities(), topics=tuple(replace(one, confidence=0.4) for one in cities().topics))


def site(topic_map, folder):
    export.save_map(topic_map, folder, format_="site")
    return {path.stem: path.read_text("utf-8") for path in folder.glob("*.html")}


def test_a_saved_map_keeps_them_even_with_an_id_that_names_no_topic(written):
    assert conspectus.load_map(written(kinded(), ".json")).topics == kinded().topics
    assert (kinded().topics[0].kind, kinded().topics[0].related) == ("condition", ("green", "gone"))


@pytest.mark.parametrize("own", ["SECRET", 7, {"SECRET": 1}, [{"id": "SECRET"}], [["SECRET"]]])
def test_an_older_maps_own_keys_of_these_names_are_kept_and_not_published(written, tmp_path, own):
    keys = dict.fromkeys(("kind", "related", "includes"), own)
    one = topic("t", "Heat", "a", **keys, map={"topics": [topic("i", "Inner", "a", **keys)]})
    (tmp_path / "in.json").write_text(json.dumps({"format": 1, "topics": [one], "documents": [{"id": "a"}]}))
    loaded = conspectus.load_map(tmp_path / "in.json")
    assert (loaded.topics[0].kind, loaded.topics[0].related) == (None, ())
    assert json.loads(written(loaded, ".json").read_bytes())["topics"][0].items() >= one.items()
    assert replace(loaded.topics[0], kind="place").to_json()["kind"] == "place"
    assert not any("SECRET" in written(loaded, suffix).read_text("utf-8") for suffix in (".html", ".md", ".ttl"))


def test_a_published_map_keeps_them_in_inner_maps_too():
    told = {"kind": "place", "related": ["u", "gone"], "includes": ["Paris"], "credit": "Atlas", "confidence": 0.2}
    pair = [topic("t", "Cities", "a", **told), topic("u", "Rivers", "a")]
    outer = bare(saved([pair[0] | {"map": {"topics": pair}}, pair[1]], [{"id": "a"}])).topics[0].to_json()
    for one in (outer, outer["map"]["topics"][0]):
        assert one.items() >= (told | {"related": ["u"]}).items()


def test_tables_have_kinds_and_doubts_beside_unmarked_names(written):
    rows = {row["id"]: row for row in csv.DictReader(written(kinded(), ".csv").read_text("utf-8-sig").splitlines())}
    assert {id_: [rows[id_][name] for name in COLUMNS] for id_ in "beg"} == {
        "b": ["Roofs", "product", "product; condition", "yes", "yes; no"],
        "e": ["Drains", "", "; condition", "no", "no; no"],
        "g": [""] * 5,
    }
    row = kinded().document_rows()[1]
    assert [row[name] for name in COLUMNS] == ["Roofs", "product", ["product", "condition"], True, [True, False]]


def test_those_columns_are_left_out_on_reading_unless_they_hold_a_remark(written):
    rows = kinded().document_rows()
    for collection in (as_collection(rows), conspectus.read(written(kinded(), ".csv"))):
        assert all(one.fields.keys().isdisjoint(COLUMNS[1:]) for one in collection)
    rows[0]["topic_kind"] = "rather a hazard"
    assert as_collection(rows)[0].fields["topic_kind"] == "rather a hazard"


def test_skos_has_them_and_relates_no_topic_to_one_above_it(written):
    graph = Graph().parse(written(kinded(), ".ttl"))
    names = {concept: str(name) for concept, name in graph.subject_objects(SKOS.prefLabel)}
    related = {(names[one], names[other]) for one, other in graph.subject_objects(SKOS.related)}
    assert related == {("Roofs", "Flooding"), ("Flooding", "Roofs")}
    kinds = {names[one]: str(graph.value(kind, RDFS.label)) for kind, one in graph.subject_objects(SKOS.member)}
    assert (len(kinds), kinds["Green roofs"], kinds["Flooding"]) == (4, "method", "condition")
    for predicate, name in [
        (SKOS.editorialNote, "Roofs"),
        (SKOS.scopeNote, "Roofs"),
        (DCTERMS.rights, "Urban heat island"),
    ]:
        assert [names[one] for one in graph.subjects(predicate)] == [name]


def test_markdown_has_a_line_of_them_and_a_credit_without_a_definition(written):
    lines = written(kinded(), ".md").read_text("utf-8").splitlines()
    assert "Kind: product. Includes: Thatch, Slate. Related: Flooding (1 shared)." in lines
    assert "Source: [Example Wiki, CC BY-SA 4.0](https://example.org/wiki/Heat_%28urban%29)" in lines


def test_a_site_credits_an_address_without_a_definition(tmp_path):
    link = '<a href="https://example.org/wiki/Heat_(urban)">Example Wiki, CC BY-SA 4.0</a>'
    assert link in site(kinded(), tmp_path)["topic-urban-heat-island"]


@pytest.mark.parametrize("suffix", [".md", ".svg", ".dot"])
def test_a_doubtful_name_has_a_mark_and_only_then_a_legend(written, suffix):
    content = written(cities(), suffix).read_text("utf-8")
    assert ("Roofs?" in content, DOUBT_LEGEND in content, "Flooding?" in content) == (True, True, False)
    assert "doubtful" not in written(sure(), suffix).read_text("utf-8") + render_text(sure())


def test_a_site_explains_the_mark_on_the_pages_that_have_it(tmp_path):
    pages = site(cities(), tmp_path)
    marked = {name for name, content in pages.items() if "<abbr" in content}
    assert marked == {name for name, content in pages.items() if DOUBT_LEGEND in content}
    assert marked == {"index", "topic-roofs", "topic-green-roofs", "topic-urban-heat-island"}


def test_bookmarks_say_it_in_words(tmp_path):
    export.save_map(cities(), tmp_path / "marks.html", format_="bookmarks")
    content = (tmp_path / "marks.html").read_text("utf-8")
    assert ("<H3>Roofs (doubtful name)</H3>" in content, content.count("doubtful")) == (True, 1)


@pytest.mark.parametrize("suffix", [".json", ".jsonl", ".csv", ".ris", ".bib", ".ttl"])
def test_a_name_that_programs_read_has_no_mark(written, suffix):
    assert "Roofs?" not in written(cities(), suffix).read_text("utf-8")
