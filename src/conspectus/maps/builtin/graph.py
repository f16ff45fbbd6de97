"""Putting the candidates, their relations and their traits together."""

import numpy as np

from conspectus.labels.terms import Terms
from conspectus.maps.builtin import groups, traits
from conspectus.maps.builtin.candidates import Candidate, candidates, concept_topics
from conspectus.maps.builtin.neighbourhood import views
from conspectus.maps.builtin.relations import Relations
from conspectus.maps.graph import TopicGraph

FEWEST_DOCUMENTS = 3


def topic_graph(terms: Terms, only_terms: bool = False) -> tuple[TopicGraph, list[Candidate]] | None:
    """Return the graph and the candidate of each of its rows, or None if no term tells any documents from the rest.

    With `only_terms`, a topic has just the documents of its term, as in the paper.

    A broader topic holds most documents of a narrower one, and not all. Passed up through hundreds of candidates, the
    rest would swell it to the whole collection; so they are passed up in the finished map, and not here.
    """
    if len(terms.space) < FEWEST_DOCUMENTS or not len(terms):
        return None
    seen = views(terms.space)
    clusters = [groups.clusters(view) for view in seen]
    if not (found := concept_topics(terms) if only_terms else candidates(terms, seen, clusters)):
        return None
    members = np.array([candidate.members for candidate in found])
    relations = Relations(found, members, terms)
    broader = relations.broader()
    known = traits.group_traits(members, seen[0], clusters) | traits.name_traits(found, members, terms)
    known |= {name: np.full(len(found), value) for name, value in traits.collection_traits(terms, seen[0]).items()}
    affinity = traits.affinity(found, members, terms, seen[0])
    names = [" and ".join(" ".join(terms[row].words) for row in candidate.name.terms) for candidate in found]
    known = {name: values.astype(np.float32) for name, values in known.items()}
    return TopicGraph(names, members, members, broader, broader, relations.rivals(broader), affinity, known), found
