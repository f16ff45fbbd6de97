"""Which documents are alike."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from conspectus.text.space import Space, cosines

Square = NDArray[np.float32]
NEIGHBOURS = 10
PULL = 2.0  # The weight of a document's neighbours against its own; this lifts the best clusters' F1 by about 0.03.


@dataclass(frozen=True)
class Neighbourhood:
    """One view of a collection: the cosine of each pair of documents."""

    likeness: Square

    @cached_property
    def steps(self) -> Square:
        """Each document's nearest others, with weights that add up to 1."""
        others = self.likeness - 9 * np.eye(len(self.likeness), dtype=np.float32)
        count = min(NEIGHBOURS, max(len(others) // 6, 1))
        weights = np.maximum(others, 0) * (others >= np.partition(others, -count, axis=1)[:, -count, None])
        return np.asarray(weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-6))

    @cached_property
    def smoothed(self) -> Square:
        """The cosines once each document has been drawn towards its neighbours."""
        blend = np.eye(len(self.steps), dtype=np.float32) + PULL * self.steps
        return cosines(blend @ self.likeness @ blend.T)


def views(space: Space) -> list[Neighbourhood]:
    """Return the collection as seen by meaning and words together, and then mostly by each alone."""
    meaning, words = space.by_meaning(), space.by_words()
    return [Neighbourhood(share * meaning + (1 - share) * words) for share in (0.5, 0.9, 0.2)]
