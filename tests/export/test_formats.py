"""The map's other formats, each read back by a parser that is not ours."""

import csv
import json
import tracemalloc
from dataclasses import replace

import bibtexparser
import pytest
import rispy
from export.samples import HOSTILE, bare, cities, hostile, saved, topic
from lxml import html
from markdown_it import MarkdownIt
from rdflib import DCTERMS, SKOS, Graph

from conspectus import export
from conspectus.data.topics import MapData
from conspectus.errors import OutputError
from conspectus.export.outline import render_text


def rendered(path):
    return html.fromstring(MarkdownIt().render(path.read_text("utf-8")))


def test_the_outline_opens_a_shared_topic_once():
    assert render_text(cities()).splitlines() == [
        "Cities: 7 documents, 5 topics",
        "├─ Urban heat island (4)",
        "│  └─ Roofs? (2)",
        "│     └─ Green roofs (1)",
        "└─ Flooding (3)",
        "   ├─ Green roofs (1, also above)",
        "   └─ Drains (1)",
        "1 document under no topic",
        "? marks a doubtful name, which may not fit its documents",
    ]


def test_a_name_cannot_steer_the_terminal():
    assert "\x1b" not in render_text(saved([topic("t", "\x1b[2Jred", "1")], [{"id": "1"}]))


def test_markdown_lists_every_document_and_credits_a_definition(written):
    report = rendered(written(cities(), ".md"))
    assert all(document.title in report.text_content() for document in cities().documents)
    assert {link.text: link.get("href") for link in report.iter("a")} == {
        "Example Wiki, CC BY-SA 4.0": "https://example.org/wiki/Heat_%28urban%29",
        "Night air": "https://doi.org/10.1/a%23b",
        "White paint": "https://example.org/b",
    }
    assert report.findall("h2")[-1].text == "How this map was made"


def test_markdown_shows_hostile_text_as_it_is(written):
    report = rendered(written(hostile(), ".md"))
    headings = [heading.text.replace("\u2067", "").replace("\u2069", "") for heading in report.iter("h3")]
    assert headings == [f"{name} (1)" for name in HOSTILE]
    assert {node.tag for node in report.iter()} == {"div", "h1", "h2", "h3", "p", "ul", "li"}


def test_skos_has_the_hierarchy_and_the_concepts_addresses(written):
    graph = Graph().parse(written(cities(), ".ttl"))
    concepts = {str(name): concept for concept, name in graph.subject_objects(SKOS.prefLabel)}
    heat = concepts["Urban heat island"]
    assert set(graph.objects(concepts["Green roofs"], SKOS.broader)) == {concepts["Roofs"], concepts["Flooding"]}
    assert set(graph.objects(concepts["Cities"], SKOS.hasTopConcept)) == {heat, concepts["Flooding"]}
    assert str(graph.value(heat, SKOS.closeMatch)) == cities().topics[0].uri
    assert str(graph.value(heat, DCTERMS.rights)) == "Example Wiki, CC BY-SA 4.0"
    assert len(set(graph.subjects(DCTERMS.subject, heat))) == 4


def test_skos_keeps_hostile_text_and_drops_a_script_address(written):
    graph = Graph().parse(written(hostile(), ".ttl"))
    for predicate in (SKOS.prefLabel, SKOS.definition, DCTERMS.title):
        assert set(map(str, graph.objects(None, predicate))) == set(HOSTILE)
    assert not any(str(value).startswith("javascript:") for value in graph.objects())


def test_csv_has_no_live_formula(written):
    rows = list(csv.DictReader(written(hostile(), ".csv").read_text("utf-8-sig").splitlines()))
    assert [row["topic"].removeprefix("'") for row in rows] == HOSTILE
    assert not any(cell.startswith("=") for row in rows for cell in row.values())


def test_ris_and_bibtex_carry_the_topics_as_keywords(written):
    records = rispy.loads(written(hostile(), ".ris").read_text("utf-8-sig"))
    assert [record["title"] for record in records] == HOSTILE
    assert all(record["title"] in record["keywords"] for record in records)
    library = bibtexparser.parse_string(written(hostile(), ".bib").read_text("utf-8"))
    assert (len(library.entries), library.failed_blocks) == (len(HOSTILE), [])
    assert [entry["keywords"] for entry in library.entries[-3:]] == HOSTILE[-3:]


@pytest.mark.parametrize("topic_map", [cities(), hostile(), replace(cities(), extra={"later": {"key": [1]}})])
def test_json_loses_nothing(written, topic_map):
    assert MapData.from_json(json.loads(written(topic_map, ".json").read_bytes())) == topic_map


def test_json_is_strict_where_a_table_had_no_number(written):
    path = written(saved([], [{"id": "1", "score": float("nan")}]), ".json")
    assert json.loads(path.read_bytes())["documents"][0]["score"] is None


@pytest.mark.parametrize("suffix", [".html", ".json", ".md", ".csv", ".ris", ".bib", ".ttl"])
def test_no_text_leaves_out_texts_summaries_and_sentences(written, suffix):
    content = written(bare(cities()), suffix).read_text("utf-8")
    assert "Night air" in content
    assert "Stone" not in content


def test_no_text_keeps_what_stands_behind_a_name():
    whole, kept = cities().topics[0], bare(cities()).topics[0]
    assert kept.evidence == whole.evidence
    assert kept.extra == {key: value for key, value in whole.extra.items() if key != "sentences"}


def test_an_unknown_suffix_is_refused_with_the_choices(tmp_path):
    with pytest.raises(OutputError, match=r"\.docx is not a format for a map.*\.svg"):
        export.save_map(cities(), tmp_path / "map.docx")


@pytest.mark.parametrize("name", ["map.json", "map.html"])
def test_a_large_map_is_written_without_holding_its_file_in_memory(tmp_path, name):
    large = saved([], [{"id": str(number), "title": "Rain", "text": "Rain. " * 5_000} for number in range(200)])
    export.save_map(cities(), tmp_path / name)
    tracemalloc.start()
    export.save_map(large, tmp_path / name)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (tmp_path / name).stat().st_size / 2
