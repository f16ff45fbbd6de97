"""Groups of documents that may be topics: clusters, and the documents of a term."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import linkage

from conspectus.labels.terms import Terms
from conspectus.maps.builtin.neighbourhood import Neighbourhood
from conspectus.maps.graph import Members

SPLITS = 26
CUTS = (3, 5, 7, 9, 12, 16)
REFINEMENTS = 6
SEED_TERMS = 110
CLOSELY, WIDELY = 0.48, 0.36


def clusters(view: Neighbourhood, splits: int = SPLITS) -> Members:
    """Return the upper nodes of a Ward tree, and the clusters of some of its cuts once k-means has tidied them."""
    total = len(view.likeness)
    distances = np.sqrt(np.maximum(2 - 2 * view.smoothed[np.triu_indices(total, 1)], 0))
    merges = linkage(distances, "ward")[:, :2].astype(int)
    nodes = np.eye(2 * total - 1, total, dtype=bool)
    for node, (left, right) in enumerate(merges, total):
        nodes[node] = nodes[left] | nodes[right]
    found = [nodes[merges[-splits:].ravel()]]
    for count in (count for count in CUTS if 3 * count <= total):
        upper = merges[1 - count :].ravel()
        found.append(_refined(nodes[upper[upper <= 2 * total - 1 - count]], view))
    return np.concatenate(found)


def _refined(parts: Members, view: Neighbourhood) -> Members:
    for _ in range(REFINEMENTS):
        parts = closeness(parts, view.smoothed).argmax(axis=0) == np.arange(len(parts))[:, None]
    return parts


def closeness(groups: Members, likeness: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return the cosine of each group's centre with each document."""
    sums = groups.astype(np.float32) @ likeness
    return np.asarray(sums / np.sqrt(np.maximum((sums * groups).sum(axis=1, keepdims=True), 1e-6)))


def seeds(terms: Terms, rows: Sequence[int], count: int = SEED_TERMS) -> list[int]:
    """Return those of the terms that are likeliest to be topics of their own."""
    worth = terms.quality**2 * np.sqrt(terms.mentions.sum(axis=1) + 2 * terms.stressed.sum(axis=1))
    rows = [row for row in rows if terms[row].stressed or not terms[row].discipline]
    return sorted(rows, key=lambda row: -worth[row])[:count]


def grown(mentions: Members, stressed: Members, view: Neighbourhood, least: float = CLOSELY) -> Members:
    """Return the documents about each term: not those that mention it in passing, but also their like that don't."""
    own = (mentions.astype(np.float32) + stressed) / 2
    near = mentions.astype(np.float32) @ view.steps.T
    return np.asarray(stressed | (own * 0.7 + near / 2 + (near @ view.steps.T) / 2 > least))
