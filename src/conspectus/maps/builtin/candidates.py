"""Candidate topics: groups of documents, each with a name."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from conspectus.labels import naming
from conspectus.labels.matching import overlap
from conspectus.labels.naming import Name
from conspectus.labels.terms import Terms
from conspectus.maps.builtin import groups
from conspectus.maps.builtin.neighbourhood import Neighbourhood
from conspectus.maps.graph import Members

Kind = Literal["cluster", "mentions", "stressed", "grown"]
LARGEST_SHARE = 0.78  # A group that holds more is the collection itself.
SAME_GROUP = 0.88  # Groups that overlap this much are one.
MOST_CONCEPTS = 300
BROAD_SHARE = 0.08
RUNNER_UP = 0.6  # Another name must fit this well beside the best, to stand in when that is taken.
NAMES_OF_A_CLUSTER = 3
PART_INSIDE, PART_SIZE = 0.8, 0.6
OWNERSHIP = 0.8  # A name must match a cluster this well beside the part of it that it matches best.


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
    found = [*_named_clusters(_distinct(every[_sized(every)]), terms), *_term_topics(terms, views[0])]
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


def _named_clusters(clusters: Members, terms: Terms) -> Iterator[Candidate]:
    """Give each cluster its best few names, but none that belongs to a much smaller cluster, as a part's name does."""
    f1, sizes = overlap(clusters.astype(np.float32), terms.loosely)[0], clusters.sum(axis=1)
    parts = (clusters.astype(np.float32) @ clusters.T >= PART_INSIDE * sizes) & (sizes <= PART_SIZE * sizes[:, None])
    for place, (members, names) in enumerate(zip(clusters, naming.rank_names(clusters, terms), strict=True)):
        if not names:
            continue
        rows = [name.terms[0] for name in names]
        own = f1[place, rows] >= OWNERSHIP * f1[np.ix_(parts[place], rows)].max(axis=0, initial=0)
        by_core = {terms[name.terms[0]].core: name for name in reversed(list(compress(names, own)))}
        kept = sorted(by_core.values(), key=lambda name: -name.fit)[:NAMES_OF_A_CLUSTER]
        joined = naming.joined_name(members, names, terms) if members.mean() >= BROAD_SHARE else None
        for name in filter(None, [*kept, joined]):
            if name.fit >= RUNNER_UP * names[0].fit:
                yield Candidate(members, name, "cluster", names[0].fit)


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


def _under_own_names(groups: Members, rows: list[int], kind: Kind, terms: Terms) -> Iterator[Candidate]:
    for members, row, names in zip(groups, rows, naming.rank_names(groups, terms), strict=True):
        for name in (name for name in names if name.terms == (row,)):
            yield Candidate(members, name, kind, names[0].fit)
