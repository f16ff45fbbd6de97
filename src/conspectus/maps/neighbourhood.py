"""Which documents are alike: by the encoder, by their words' vectors, and by the words that they share."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from conspectus.labels.terms import SHORT_TEXT
from conspectus.maps.graph import Members
from conspectus.maps.profiles import Profiles
from conspectus.text.encoders import FOREIGN_SHARE
from conspectus.text.space import Space, damped, incidence
from conspectus.text.vectors import unit

Cosines = NDArray[np.float32]
Blend = tuple[float, float, float]
USUAL_BLEND, OTHER_BLENDS = (0.5, 0.15, 0.35), ((0.9, 0.05, 0.05), (0.25, 0.2, 0.55))
SHORT_BLEND = (0.75, 0.1, 0.15)  # The multilingual encoder reads all of a short text, and its word vectors add little.
NEIGHBOURS = 7
PULL = 1.5  # The weight of a document's neighbours against its own.


class Likeness:
    """Compares any documents with some examples, by how each departs from the examples' mean.

    Texts in two languages share no words. So if the encoder `is_multilingual`, it alone compares a mixed collection.
    """

    def __init__(self, examples: Profiles, is_multilingual: bool = False) -> None:
        main = sum(one.language == examples.language for one in examples.wordings)
        self.is_mixed = is_multilingual and main <= (1 - FOREIGN_SHARE) * len(examples)
        is_short = np.median(np.diff(examples.space.counts.indptr)) <= SHORT_TEXT
        self.blend = SHORT_BLEND if is_multilingual and is_short else USUAL_BLEND
        spread = examples.space.presence().sum(axis=0)
        self.examples, self.rarity = examples, (spread > 1) * np.log1p(len(examples) / np.maximum(spread, 1))
        self._words = self._weighted(examples.space)

    def to(self, documents: Profiles) -> Cosines:
        """Return each document's cosine with each example."""
        return _blended(self._parts(documents), self.blend)

    def other_views(self) -> Iterator["Neighbourhood"]:
        """Yield the examples as each of the other blends sees them."""
        parts = self._parts(self.examples)
        return (Neighbourhood(_blended(parts, blend)) for blend in OTHER_BLENDS)

    def _parts(self, documents: Profiles) -> list[Cosines]:
        pairs = (documents.vectors, self.examples.vectors), (documents.space.meaning, self.examples.space.meaning)
        dense = [unit(own - known.mean(axis=0)) @ unit(known - known.mean(axis=0)).T for own, known in pairs]
        if self.is_mixed:
            return [*dense, dense[0]]
        words, mean = self._weighted(documents.space), self._words.mean(axis=0)
        own, known = (np.asarray(rows @ mean - mean @ mean / 2, np.float32) for rows in (words, self._words))
        products = (words @ self._words.T).toarray() - own[:, None] - known
        lengths = [np.sqrt(np.maximum(1 - 2 * shift, 1e-6)) for shift in (own, known)]
        return [*dense, products / lengths[0][:, None] / lengths[1]]

    def _weighted(self, space: Space) -> sparse.csr_array:
        """Return the tf-idf of the stems that some examples share, in rows of length 1."""
        columns = self.examples.space.columns
        shared = incidence([[columns[stem]] if stem in columns else [] for stem in space.columns], len(columns))
        words = damped(space.counts @ shared).multiply(self.rarity).tocsr()
        return (sparse.diags_array(1 / np.maximum(np.sqrt(words.power(2).sum(axis=1)), 1e-9)) @ words).astype("f")


@dataclass(frozen=True)
class Neighbourhood:
    """One view of a collection: the cosine of each pair of documents."""

    likeness: Cosines

    @cached_property
    def steps(self) -> sparse.csr_array:
        """Each document's nearest others, with weights that add up to 1."""
        return nearest(self.likeness - 9 * np.eye(len(self.likeness), dtype=np.float32))

    @cached_property
    def smoothed(self) -> Cosines:
        """The cosines once each document has been drawn towards its neighbours."""
        blend = sparse.eye_array(len(self.likeness), dtype=np.float32) + PULL * self.steps
        products = blend @ (blend @ self.likeness).T
        lengths = np.sqrt(np.maximum(products.diagonal(), 1e-9))
        return np.asarray(products / lengths / lengths[:, None], np.float32)

    def separation(self, groups: Members) -> NDArray[np.float32]:
        """Return how far each group keeps to itself: 1 if it holds all its documents' neighbours, 0 if by chance."""
        stay = (groups @ self.steps.T * groups).sum(axis=1) / np.maximum(groups.sum(axis=1), 1)
        return np.asarray((stay - groups.mean(axis=1)) / np.maximum(1 - groups.mean(axis=1), 1e-6), np.float32)


def nearest(likeness: Cosines) -> sparse.csr_array:
    """Return each row's nearest columns, with weights that add up to 1. Copies of a text are all as near."""
    count = min(NEIGHBOURS, max(likeness.shape[1] // 6, 1))
    weights = np.maximum(likeness, 0) * (likeness >= np.partition(likeness, -count, axis=1)[:, -count, None] - 1e-5)
    return sparse.csr_array(weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-6))


def mean_cosine(groups: Members, likeness: Cosines) -> NDArray[np.float32]:
    """Return the mean cosine of two documents of each group."""
    sizes, sums = groups.sum(axis=1), (groups @ likeness * groups).sum(axis=1) - groups @ likeness.diagonal()
    return np.asarray(sums / np.maximum(sizes * (sizes - 1), 1), np.float32)


def _blended(parts: list[Cosines], blend: Blend) -> Cosines:
    return np.asarray(sum(share * part for share, part in zip(blend, parts, strict=True)), np.float32)
