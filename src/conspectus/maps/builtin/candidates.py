"""Candidate topics: groups of documents, each with a name."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from conspectus.labels import naming
from conspectus.labels.matching import MEANING_WORTH
from conspectus.labels.naming import Name
from conspectus.labels.terms import Terms
from conspectus.maps.builtin import groups
from conspectus.maps.builtin.neighbourhood import Neighbourhood
from conspectus.maps.graph import Members
from conspectus.text.vectors import unit

Kind = Literal["cluster", "mentions", "stressed", "grown"]
LARGEST_SHARE = 0.78  # A group that holds more is the collection itself.
SAME_GROUP = 0.9  # Groups that overlap this much are one.
MOST_CONCEPTS = 300
PAIRED_TERMS, MOST_PAIRS, KIN, PAIR_FIT = 60, 40, 0.3, 0.25
BROAD_SHARE = 0.11
NAMES_OF_A_CLUSTER = 4
# What is asked of a name for a cluster that is not distinct at all, and for one that is wholly so.
SAID, MEANT = (0.45, 0.15), (0.76, 0.3)
BEYOND_CHANCE = 0.6  # Any common word is said in much of a large cluster, so it must be meant in step with the size.
LEAST_SAID = (0.14, 0.03)  # A name that few documents use is that of a corner, however near its vector is.
OWNERSHIP = (0.85, 0.3)  # Its support beside that in the part of the cluster which it suits best.
RUNNER_UP = (0.65, 0.3)  # Its fit beside the best name's, to stand in when that is taken.
WELL_SAID, OUTDONE = 0.6, 0.3  # Where "Clonidine" names a cluster well, "Oral clonidine" names only a part of it.
TAKEN, LESS_TRUE = 0.94, 0.85  # A name so true of one cluster is not for another, of which it is less true.
THE_REST = 0.6  # A cluster that holds more stands apart only because the others do.
PART_INSIDE, PART_SIZE = 0.8, 0.6


@dataclass(frozen=True)
class Candidate:
    """A possible topic. `best_fit` is that of the best name that its documents could have."""

    members: NDArray[np.bool_]
    name: Name
    kind: Kind
    best_fit: float


def candidates(terms: Terms, views: list[Neighbourhood], clusters: list[Members]) -> list[Candidate]:
    """Return the clusters under their best names, and the likeliest terms with their documents."""
    every = np.concatenate(clusters)
    found = [*_named_clusters(_distinct(every[_sized(every)]), terms, views[0]), *_term_topics(terms, views[0])]
    return list({(candidate.name.terms, candidate.members.tobytes()): candidate for candidate in found}.values())


def concept_topics(terms: Terms) -> list[Candidate]:
    """Return each concept with the documents that it covers."""
    members = terms.mentions.toarray() > 0
    rows = groups.seeds(terms, np.flatnonzero(naming.eligible(terms) & _sized(members)).tolist(), MOST_CONCEPTS)
    return list(_under_own_names(members[rows], rows, "mentions", terms))


def _sized(members: Members) -> NDArray[np.bool_]:
    total, sizes = members.shape[1], members.sum(axis=1)
    return np.asarray((sizes >= (2 if total < 60 else max(3, total // 100))) & (sizes <= LARGEST_SHARE * total))


def _distinct(members: Members) -> Members:
    kept: list[int] = []
    alike = overlaps(members, members) >= SAME_GROUP
    for row in range(len(members)):
        if not alike[row, kept].any():
            kept.append(row)
    return members[kept]


def overlaps(first: Members, second: Members) -> NDArray[np.float32]:
    """Return the Jaccard overlap of each of the first groups with each of the second."""
    shared = first.astype(np.float32) @ second.T.astype(np.float32)
    return np.asarray(shared / np.maximum(first.sum(axis=1)[:, None] + second.sum(axis=1) - shared, 1), np.float32)


def _named_clusters(clusters: Members, terms: Terms, view: Neighbourhood) -> Iterator[Candidate]:
    """Keep the names that are true of their clusters, and not just of a part.

    Any collection can be cut in two, but the halves are seldom subjects. So the less a cluster stands apart, the more
    its name must bear it out.
    """
    sizes, trust = clusters.sum(axis=1), view.distinctness(clusters) * (clusters.mean(axis=1) <= THE_REST)
    proposed = list(_proposals(clusters, terms, RUNNER_UP[0] + trust * (RUNNER_UP[1] - RUNNER_UP[0])))
    if not proposed:
        return
    places, found = zip(*proposed, strict=True)
    said, meant = naming.supports(clusters, [candidate.name for candidate in found], terms)
    by_mentions = (np.interp(trust, (0, 1), SAID) <= said.T) & (BEYOND_CHANCE * clusters.mean(axis=1) <= meant.T)
    by_meaning = (np.interp(trust, (0, 1), MEANT) <= meant.T) & (np.interp(trust, (0, 1), LEAST_SAID) <= said.T)
    borne_out = by_mentions | by_meaning
    parts = (clusters.astype(np.float32) @ clusters.T >= PART_INSIDE * sizes) & (sizes <= PART_SIZE * sizes[:, None])
    support = np.maximum(said, MEANING_WORTH * meant).T
    own_said, best_said = said[places, range(len(found))], np.zeros(len(clusters), np.float32)
    np.maximum.at(best_said, list(places), own_said * [len(candidate.name.terms) == 1 for candidate in found])
    outdone = own_said < OUTDONE * (best_said * (best_said >= WELL_SAID) * (1 - trust / 2))[list(places)]
    outdone |= (said.max(axis=0) >= TAKEN) & (own_said < LESS_TRUE * said.max(axis=0))
    for place, candidate, true, own in zip(places, found, borne_out & ~outdone[:, None], support, strict=True):
        if true[place] and own[place] >= np.interp(trust[place], (0, 1), OWNERSHIP) * own[parts[place]].max(initial=0):
            yield candidate


def _proposals(clusters: Members, terms: Terms, least: NDArray[np.float32]) -> Iterator[tuple[int, Candidate]]:
    for place, (members, names) in enumerate(zip(clusters, naming.rank_names(clusters, terms), strict=True)):
        by_core = {terms[name.terms[0]].core: name for name in reversed(names)}
        kept = sorted(by_core.values(), key=lambda name: -name.fit)[:NAMES_OF_A_CLUSTER]
        joined = naming.joined_name(members, names, terms) if members.mean() >= BROAD_SHARE else None
        for name in filter(None, [*kept, joined]):
            if name.fit >= least[place] * names[0].fit:
                yield place, Candidate(members, name, "cluster", names[0].fit)


def _term_topics(terms: Terms, view: Neighbourhood) -> Iterator[Candidate]:
    mentions = terms.mentions.toarray() > 0
    rows = groups.seeds(terms, np.flatnonzero(naming.eligible(terms) & _sized(mentions)).tolist())
    mentions, stressed = mentions[rows], terms.stressed[rows].toarray() > 0
    ways: dict[Kind, Members] = {
        "mentions": mentions,
        "grown": groups.grown(mentions, stressed, view),
        "stressed": stressed,
    }
    earlier: list[Members] = []
    for kind, members in ways.items():
        new = _sized(members) & (2 * members.sum(axis=1) > mentions.sum(axis=1) * 0.7)
        for other in earlier:
            new &= overlaps(members, other).diagonal() < SAME_GROUP
        earlier.append(members)
        yield from _under_own_names(members[new], np.array(rows, int)[new].tolist(), kind, terms)
    yield from _pairs(rows[:PAIRED_TERMS], mentions[:PAIRED_TERMS], stressed[:PAIRED_TERMS], terms, view)


def _pairs(
    rows: list[int], mentions: Members, stressed: Members, terms: Terms, view: Neighbourhood
) -> Iterator[Candidate]:
    """Join the closest terms whose documents differ, as broad topics for a collection that has no word for them."""
    centres = unit(mentions @ terms.space.contrasts())
    kinship = centres @ centres.T + terms.vectors[rows] @ terms.vectors[rows].T / 2 - overlaps(mentions, mentions)
    sizes = mentions.sum(axis=1)
    kin = np.argwhere(np.triu((kinship >= KIN) & (sizes <= 3 * sizes[:, None]) & (sizes[:, None] <= 3 * sizes), 1))
    pairs = [(a, b) for a, b in kin.tolist() if naming.joinable(rows[a], rows[b], terms)]
    for a, b in sorted(pairs, key=lambda pair: -kinship[pair] * sizes[list(pair)].sum())[:MOST_PAIRS]:
        members = groups.grown(mentions[[a]] | mentions[[b]], stressed[[a]] | stressed[[b]], view, groups.WIDELY)
        if _sized(members)[0] and members.mean() >= BROAD_SHARE:
            yield Candidate(members[0], Name((rows[a], rows[b]), PAIR_FIT), "grown", PAIR_FIT)


def _under_own_names(groups: Members, rows: list[int], kind: Kind, terms: Terms) -> Iterator[Candidate]:
    for members, row, names in zip(groups, rows, naming.rank_names(groups, terms), strict=True):
        for name in (name for name in names if name.terms == (row,)):
            yield Candidate(members, name, kind, names[0].fit)
