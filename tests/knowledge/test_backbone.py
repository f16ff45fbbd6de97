from concurrent.futures import ThreadPoolExecutor
from itertools import compress

import pytest

from conspectus.knowledge import Knowledge
from conspectus.knowledge.backbone import Backbone, tables
from conspectus.knowledge.names import name_key
from conspectus.knowledge.relatedness import profiles
from conspectus.text.encoders import DEFAULT, STATIC, open_encoder


def test_the_backbone_is_small_and_keeps_the_licence_that_wordnet_asks_for():
    assert sum(path.stat().st_size for path in tables.FOLDER.iterdir()) < 20_000_000
    assert "Princeton University" in (tables.FOLDER / "WNDB_License.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "uri", "kind", "credit"),
    [
        ("Neuroleptics", "http://id.nlm.nih.gov/mesh/D014150", "substance", "National Library of Medicine"),
        ("postoperative pain", "http://id.nlm.nih.gov/mesh/D010149", "condition", "MeSH 2024"),
        ("Sport", "http://cv.iptc.org/newscodes/mediatopic/15000000", "field", "IPTC"),
        ("Numerical analysis", "https://openalex.org/subfields/2612", "field", "OpenAlex"),
        ("luggage", "https://en-word.net/id/oewn-02777635-n", "product", "Princeton"),
    ],
)
def test_a_concept_has_its_address_kind_and_credit_and_no_prose(name, uri, kind, credit):
    [concept] = [one for one in Backbone().meanings([name])[0] if one.uri == uri]
    assert (concept.kind, concept.definition) == (kind, "")
    assert credit in concept.credit


def test_it_answers_what_any_knowledge_does():
    with Backbone() as knowledge:
        assert isinstance(knowledge, Knowledge)
        key = name_key("cluster headaches", "en")
        found = knowledge.lookup({key: "cluster headaches", "nosuchthing": "no such thing"})
        assert list(found) == [key]
        concept = knowledge.concepts([id_ := found[key].senses[0].concept, "m0"])[id_]
        assert "Trigeminal Autonomic Cephalalgias" in [one.name for one in knowledge.concepts(concept.broader).values()]
        own, parent, other = profiles(knowledge, [id_, concept.broader[0], "i15000000"]).toarray()
        assert own @ parent > own @ other
        assert knowledge.passages([id_])[id_][0].title == "Cluster Headache"
        assert "robotics" in [one.title for one in knowledge.search(["robot", "gripper", "manipulator"], 3)]
        assert "number theory" in knowledge.categories(["mathematics"])["mathematics"].children
        assert knowledge.nearest_categories("cosmolgy", 1) == ["cosmology"]


def test_threads_may_ask_at_once():
    with ThreadPoolExecutor(4) as pool:
        assert len({tuple(one.id for one in own[0]) for own in pool.map(Backbone().meanings, [["asthma"]] * 20)}) == 1


def test_a_paper_votes_for_its_own_field_and_not_for_its_neighbours():
    papers = {
        "Pulsation periods of white dwarf stars in close binaries": "stellar astrophysics",
        "Calibrating the detectors of a new spectrograph with adaptive optics": "astronomical instrumentation",
        "Transmission spectra of the atmospheres of transiting exoplanets": "planetary science",
        "Prime ideals in noncommutative Noetherian rings": "ring theory",
        "D-branes and dualities in superstring compactifications": "string theory",
    }
    words, encoded = (open_encoder(name).encode(list(papers)) for name in (STATIC, DEFAULT))
    research, rivals = Backbone.schemes()[0], {*papers.values(), "galactic astrophysics"}
    for marks, field in zip(research.votes(research.nearness(words, encoded)).T, papers.values(), strict=True):
        assert {one.name for one in compress(research.concepts, marks)} & rivals == {field}
