"""From terms and clusters to the topic graph: candidates, their members, their nesting and their traits."""

from typing import NamedTuple

import numpy as np

from conspectus.labels.terms import Terms
from conspectus.maps.builtin import traits
from conspectus.maps.builtin.candidates import (
    MOST_CONCEPTS,
    MOST_TERMS,
    Candidate,
    cluster_candidates,
    sized,
    term_candidates,
)
from conspectus.maps.builtin.relations import relations
from conspectus.maps.clusters import Tree
from conspectus.maps.graph import TopicGraph
from conspectus.maps.membership import judge
from conspectus.maps.membership.examples import Examples


class Field(NamedTuple):
    """A topic graph, with the candidate of each of its rows."""

    graph: TopicGraph
    candidates: list[Candidate]


def topic_graph(terms: Terms, examples: Examples, only_terms: bool = False) -> Field | None:
    """Return the graph, or None if no name tells any documents from the rest.

    With `only_terms` no cluster is a candidate, as in the paper. Passed up through hundreds of candidates, documents
    would swell a broad one to the whole collection; so they are passed up in the finished map, and not here.
    """
    clusters = [Tree(view).clusters() for view in examples.views()]
    found = list(term_candidates(terms, MOST_CONCEPTS if only_terms else MOST_TERMS))
    found += [] if only_terms else cluster_candidates(np.concatenate(clusters), terms)
    if not found:
        return None
    verdicts = judge(examples, [one.spellings for one in found], np.array([one.seed for one in found]))
    members = verdicts.members
    firsts = {(found[row].term, members[row].tobytes()): row for row in np.flatnonzero(sized(members))[::-1]}
    if not (rows := sorted(firsts.values())):
        return None
    found, members, verdicts = [found[row] for row in rows], members[rows], verdicts.of(rows)
    (broader, rivals), names = relations(found, verdicts, terms), [one.spellings[0] for one in found]
    known = traits.all_traits(found, verdicts, terms, examples, clusters)
    affinity = traits.affinity(verdicts, examples.view)
    graph = TopicGraph(names, members, members, broader, broader, rivals, affinity, known)
    return Field(graph, found)
