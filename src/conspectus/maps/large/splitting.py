"""Cutting a topic's documents into groups, in time that grows in step with their number."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage

from conspectus.maps.graph import Members
from conspectus.text.space import Space, cosines

SEED_DOCUMENTS = 400
ROUNDS = 6


def split(space: Space, count: int) -> Members:
    """Return up to `count` groups that share no document, the largest first.

    They start as the Ward clusters of the first documents, and k-means by meaning and words extends them to all.
    """
    meaning, words = space.contrasts(), _tf_idf(space)
    labels = _ward(meaning[:SEED_DOCUMENTS], words[:SEED_DOCUMENTS], count)
    groups = np.unique(labels)[:, None] == np.pad(labels, (0, len(space) - len(labels)))
    for _ in range(ROUNDS):
        weights = groups.T.astype(np.float32)
        products = meaning @ (meaning.T @ weights) + words @ (words.T @ weights)
        # A document is taken out of its own group's centre, or its rare words would keep it where it started.
        others = products - 2 * weights
        nearest = (others / np.sqrt(np.maximum((products * weights).sum(axis=0), 1e-9))).argmax(axis=1)
        groups = np.unique(nearest)[:, None] == nearest
    return np.asarray(groups[np.argsort(-groups.sum(axis=1), kind="stable")])


def _ward(meaning: NDArray[np.float32], words: sparse.csr_array, count: int) -> NDArray[np.int32]:
    """Return each document's cluster, numbered from 1."""
    likeness = cosines(meaning @ meaning.T + (words @ words.T).toarray())
    distances = np.sqrt(np.maximum(2 - 2 * likeness[np.triu_indices(len(likeness), 1)], 0))
    return np.asarray(fcluster(linkage(distances, "ward"), count, "maxclust"))


def _tf_idf(space: Space) -> sparse.csr_array:
    spread, words = space.presence().sum(axis=0), space.counts.copy()
    rarity = (spread > 1) * np.log(len(space) / np.maximum(spread, 1))
    words.data = ((1 + np.log(words.data)) * rarity[words.indices]).astype(np.float32)
    return sparse.diags_array(1 / np.maximum(np.sqrt(words.power(2).sum(axis=1)), 1e-9)) @ words
