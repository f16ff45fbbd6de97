import csv
import io
import json
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest
from ontology.fields import AWKWARD, names
from rdflib import OWL, RDF, RDFS, SKOS, Graph, URIRef

from conspectus.knowledge import open_knowledge
from conspectus.ontology.entities import Link

TERMS = "urn:conspectus:terms:1:"
PREDICATES = {
    RDFS.subClassOf: "subclass_of",
    RDF.type: "instance_of",
    URIRef(TERMS + "part_of"): "part_of",
    URIRef(TERMS + "related_to"): "related_to",
}


def parsed(ontology, format="owl"):
    return Graph().parse(data=ontology.render(format), format="turtle")


def faults(graph):
    """Return what would make the file unsound: a subclass cycle, or a thing that is declared or used as both kinds."""
    subclasses = list(graph.subject_objects(RDFS.subClassOf))
    classes = {*graph.subjects(RDF.type, OWL.Class), *(end for pair in subclasses for end in pair)}
    individuals = {thing for thing, kind in graph.subject_objects(RDF.type) if kind in {OWL.NamedIndividual, *classes}}
    found = ["double typing"] if classes & individuals else []
    try:
        TopologicalSorter({own: list(graph.objects(own, RDFS.subClassOf)) for own in classes}).prepare()
    except CycleError:
        found.append("cycle")
    return found


def test_owl_has_no_cycle_and_no_double_typing_though_the_wiki_has_a_cycle(computing):
    assert faults(parsed(computing)) == []


@pytest.mark.parametrize(
    ("link", "fault"),
    [
        (Link("Operating systems", "subclass_of", "Real-time operating systems", 1), "cycle"),
        (Link("Computers", "instance_of", "Software", 1), "double typing"),
        (Link("Linux", "subclass_of", "Software", 1), "double typing"),
    ],
)
def test_a_planted_fault_is_caught(computing, link, fault):
    assert faults(parsed(replace(computing, links=(*computing.links, link)))) == [fault]


def test_owl_gives_back_every_link_with_its_confidence(computing):
    graph, links = parsed(computing), set()
    for axiom in graph.subjects(RDF.type, OWL.Axiom):
        triple = [graph.value(axiom, own) for own in (OWL.annotatedSource, OWL.annotatedProperty, OWL.annotatedTarget)]
        assert tuple(triple) in graph
        child, parent = (str(graph.value(end, RDFS.label)) for end in triple[::2])
        links.add(Link(child, PREDICATES[triple[1]], parent, float(graph.value(axiom, URIRef(TERMS + "confidence")))))
    assert links == set(computing.links)
    assert AWKWARD in {link.child for link in links}


def test_skos_gives_back_the_hierarchy_and_the_definitions(computing):
    graph = parsed(computing, "skos")
    pairs = {tuple(str(graph.value(end, SKOS.prefLabel)) for end in ends) for ends in graph[: SKOS.broader]}
    assert pairs == {(link.child, link.parent) for link in computing.links}
    assert [str(text)[:15] for text in graph.objects(None, SKOS.definition)] == ["Linux is a free"]


def test_the_table_has_a_row_for_each_link_and_no_formula(computing):
    rows = list(csv.DictReader(io.StringIO(computing.render("csv").decode("utf-8-sig"))))
    assert len(rows) == len(computing.links) + 1
    assert {row["name"] for row in rows} == names(computing) - {AWKWARD} | {"'" + AWKWARD}


def test_a_map_with_the_pack_keeps_to_the_field(run, pack):
    assert run("ontology", "Computing", "--knowledge", pack, "-o", "field.pack").exit_code == 0
    with open_knowledge("field.pack") as field:
        assert list(field.concepts(["Linux", "Roses"])) == ["Linux"]
    subjects = ["operating systems and Linux kernels", "roses and fruit trees in gardens", "personal computers at home"]
    texts = [f"Study {n} is about {subject}." for subject in subjects for n in range(6)]
    Path("in.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    assert run("map", "in.jsonl", "--knowledge", "field.pack", "-o", "map.json").exit_code == 0
    linked = {topic["name"] for topic in json.loads(Path("map.json").read_text("utf-8"))["topics"] if topic["uri"]}
    assert "Personal computers" in linked
    assert not linked & {"Roses", "Gardens", "Fruit trees"}


def test_the_command_writes_each_format_and_prints_lines_into_a_pipe(run, pack, computing):
    start = ("ontology", "Computing", "--knowledge", pack)
    run(*start, "-o", "a.ttl", "-o", "a.csv", "-o", "a.html")
    run(*start, "-o", "b.ttl", "--format", "skos")
    for file, format in {"a.ttl": "owl", "a.csv": "csv", "a.html": "html", "b.ttl": "skos"}.items():
        assert Path(file).read_bytes() == computing.render(format)
    assert {json.loads(line)["name"] for line in run(*start).stdout.splitlines()} == names(computing)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["-o", "a.pdf"], 2, ".ttl"),
        (["-o", "a.csv", "--format", "skos"], 2, "Turtle"),
        (["-o", "a.csv", "--answers", "a.csv"], 1, "one of the inputs"),
        (["--answers", "a.csv"], 1, "no such file"),
        (["--knowledge", "builtin"], 1, "no categories"),
    ],
)
def test_a_wrong_call_writes_nothing(run, pack, arguments, status, message):
    result = run("ontology", "Computing", "--knowledge", pack, *arguments)
    assert (result.exit_code, message in result.stderr, list(Path().iterdir())) == (status, True, [])
