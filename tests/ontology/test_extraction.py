from graphlib import TopologicalSorter
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from knowledge import mediawiki
from net.loopback import without_proxies
from ontology.fields import dump, names

from conspectus.api.ontology import build_ontology
from conspectus.errors import InputError
from conspectus.knowledge import Category
from conspectus.net import pace
from conspectus.ontology.assembly import assemble, without_cycles
from conspectus.ontology.categories import Categories
from conspectus.ontology.model import shipped
from conspectus.ontology.titles import Titles
from conspectus.ontology.walk import Walker

NAMES = ["Computing", "Software", "Linux", "Computers", "Gardens", "Roses", "Computer science", "Opera"]
EDGES = st.lists(st.tuples(st.sampled_from(NAMES), st.sampled_from(NAMES)), max_size=20, unique=True)


class Graph:
    about = SimpleNamespace(name="A graph", language="en", credit="")
    sparing = True

    def __init__(self, edges):
        self.edges = edges

    def categories(self, wanted, *, members):
        parents = {name: tuple(up for up, down in self.edges if down == name) for name in wanted}
        children = {name: tuple(down for up, down in self.edges if up == name) for name in wanted}
        return {name: Category(name, name, None, parents[name], children[name]) for name in wanted}


def sort(pairs):
    """Fail if the pairs have a cycle."""
    TopologicalSorter({name: [up for up, down in pairs if down == name] for name in NAMES}).prepare()


def test_the_walk_stops_where_the_field_ends(computing):
    assert names(computing) >= {"Software", "Linux", "Theoretical computer science", "Personal computers"}
    assert not names(computing) & {"Gardens", "Roses", "Apples", "Buildings"}
    assert len(computing.rejections) == 1
    assert computing.rejections[0].relevance < 0.5


def test_kinds_and_all_four_relations(computing):
    kinds = {entity.name: entity.kind for entity in computing.entities}
    assert [kinds[name] for name in ("Software", "Computers", "Linux")] == ["class", "class", "individual"]
    assert {(link.child, link.relation, link.parent) for link in computing.links} >= {
        ("Real-time operating systems", "subclass_of", "Operating systems"),
        ("Linux", "instance_of", "Operating systems"),
        ("Theoretical computer science", "part_of", "Computer science"),
        ("Computer scientists", "related_to", "Computer science"),
    }


@pytest.mark.parametrize(
    ("title", "head"),
    [("Companies of Chad", "Companies"), ("Games developed in Chad", "Games"), ("Clients (computing)", "Clients"),
     ("Free web software", "software"), ("The The", "The"), ("?!", "?!")],
)  # fmt: skip
def test_the_head_of_a_title(title, head):
    analysed = Titles()[title]
    assert analysed.words[analysed.head] == head


@pytest.mark.parametrize("typed", ["computer science", "Category:Computer_science", " COMPUTER  SCIENCE "])
def test_a_root_is_found_however_it_is_typed(pack, typed):
    assert build_ontology(typed, pack).root == "Computer science"


@pytest.mark.parametrize(
    ("root", "message"),
    [("Computng", "nearest names are: Computing"), ("Apples", "broader one: Fruit trees"), ("", "has no category")],
)
def test_a_root_that_gives_no_field_gets_a_way_out(pack, root, message):
    with pytest.raises(InputError, match=message):
        build_ontology(root, pack)


def test_limits_on_depth_and_size(pack, caplog):
    assert max(entity.depth for entity in build_ontology("Computing", pack, max_depth=1).entities) == 1
    assert len(build_ontology("Computing", pack, max_categories=7).entities) == 7
    assert "Stopped at 7 categories" in caplog.text


@given(EDGES)
def test_only_links_on_a_cycle_are_dropped(pairs):
    kept = without_cycles(NAMES, pairs)
    sort(kept)
    for parent, child in set(pairs) - set(kept):
        below = {child}
        for _ in NAMES:
            below |= {down for up, down in pairs if up in below}
        assert parent in below


@given(EDGES, st.dictionaries(st.sampled_from(NAMES[1:]), st.booleans()))
def test_any_graph_gives_a_connected_acyclic_ontology_that_obeys_the_answers(edges, answers):
    walker = Walker(Categories(Graph(edges)), "Computing", shipped().relevance)
    ontology = assemble(walker(None, answers), shipped(), answers)
    assert {name: name in names(ontology) for name in answers} == answers
    assert len(names(ontology)) == len(ontology.entities)
    sort(pairs := [(link.parent, link.child) for link in ontology.links])
    assert all((entity.parent, entity.name) in pairs for entity in ontology.entities[1:])
    assert all(0 <= link.confidence <= 1 for link in ontology.links)


def test_a_live_wiki_gives_what_its_pack_gives_and_is_asked_no_more_than_the_cap(
    computing, tmp_path, monkeypatch, caplog
):
    if not mediawiki.is_installed():
        pytest.skip("needs the Debian packages mediawiki, php-sqlite3 and php-cli")
    without_proxies(monkeypatch)
    monkeypatch.setenv("CONSPECTUS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(pace, "sleep", lambda seconds: None)
    with mediawiki.Wiki(tmp_path, dump()).served() as wiki:
        capped = build_ontology("Computing", wiki.api, max_requests=6)
        assert 0 < wiki.requests() <= 6
        assert "after 6 requests" in caplog.text
        assert {"Computing", "Software"} < names(capped) < names(computing)
        assert set(build_ontology("Computing", wiki.api).links) == set(computing.links)
        with pytest.raises(InputError, match="nearest names are: Computer"):
            build_ontology("Computer", wiki.api)
