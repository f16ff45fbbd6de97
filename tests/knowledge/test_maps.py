"""Maps on knowledge."""

from itertools import combinations

import pytest
import rdflib
from knowledge.tiny_wiki import LEARNING, SYSTEMS

import conspectus

NEW = [
    "Glimmer routing sends packets over mesh radios.",
    "We tune glimmer routing for solar radios in valleys.",
    "Mesh radios with glimmer routing save their batteries.",
]
TEXTS = [text for own in (LEARNING, SYSTEMS, NEW) for text in (*own, *map(" ".join, combinations(own, 2)))]


def linked(topic_map):
    return {topic.name.lower(): topic for topic in topic_map.topics if topic.uri}


def test_concepts_join_the_map_and_a_subject_too_new_for_them_stays(pack_path, tmp_path):
    topic_map = conspectus.build_map(TEXTS, knowledge=pack_path)
    assert linked(topic_map)
    assert all(topic.extra["definition"] for topic in linked(topic_map).values())
    assert any("glimmer" in topic.name.lower() and not topic.uri for topic in topic_map.topics)
    topic_map.save(tmp_path / "map.ttl")
    exported = {str(node) for node in rdflib.Graph().parse(tmp_path / "map.ttl").all_nodes()}
    assert {topic.uri for topic in linked(topic_map).values()} <= exported


@pytest.mark.parametrize("source", ["pack_path", "wiki"])
def test_only_knowledge_keeps_to_concepts_that_are_topics(request, source):
    knowledge = request.getfixturevalue(source)
    topic_map = conspectus.build_map(TEXTS, knowledge=getattr(knowledge, "api", knowledge), only_knowledge=True)
    assert len(linked(topic_map)) == len(topic_map.topics) >= 2
    assert not {"checked", "software by type", "articles with short description"} & linked(topic_map).keys()
