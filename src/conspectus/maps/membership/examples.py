"""The documents from which topics are known, and how any document stands to them."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from conspectus.maps.neighbourhood import Cosines, Likeness, Neighbourhood, nearest
from conspectus.maps.profiles import Profiles
from conspectus.text.encoders import Encoder
from conspectus.text.vectors import Vectors

RIDGE = 1.0
CLOSEST = 5
COPY = 0.9999
# Encoders differ in what cosine they give unrelated texts. A document's cosines with these show its own level.
UNRELATED = (
    "Gardening", "Tax returns", "Ancient history", "Football results", "Soup recipes", "Plumbing", "Opera singers",
    "Volcanic rock", "Kidney disease", "Compiler design", "Wedding dresses", "Trade unions", "Sea birds", "Algebra",
    "Train timetables", "Oil painting",
)  # fmt: skip
SAYING_NOTHING = ("Nothing to add", "No", "I don't know", "Not applicable", "Thank you", "It is fine", "None", "Same")


class Standing(NamedTuple):
    """A row for each of some documents.

    `likeness` and `steps` lead to the examples; `is_own` says that the documents are those. `closeness` is the mean
    cosine with the closest that are not among its `copies`. `level` and `spread` are those of the cosines with
    unrelated names, and `emptiness` says how much nearer a document is to an answer that says nothing.
    """

    profiles: Profiles
    is_own: bool
    likeness: Cosines
    steps: sparse.csr_array
    closeness: NDArray[np.float32]
    copies: NDArray[np.int64]
    level: NDArray[np.float32]
    spread: float
    emptiness: NDArray[np.float32]

    def about(self, names: Vectors) -> Cosines:
        """Return how much nearer each document is to each name than to unrelated ones, in standard deviations."""
        return np.asarray((names @ self.profiles.encoded.T - self.level) / self.spread)


class Examples:
    """Some documents, compared pair by pair: keep to a few thousand. `language` is that of the topics' names."""

    def __init__(self, profiles: Profiles, encoder: Encoder, language: str | None = None) -> None:
        self.language = language or profiles.language
        self.profiles, self.encoder, self.likeness = profiles, encoder, Likeness(profiles, encoder.is_multilingual)
        self.view = Neighbourhood(self.likeness.to(profiles))

    def __len__(self) -> int:
        return len(self.profiles)

    def views(self) -> Iterator[Neighbourhood]:
        """Yield the usual view, and then the others, which are too large to keep."""
        yield self.view
        yield from self.likeness.other_views()

    @cached_property
    def own(self) -> Standing:
        """How the examples stand to each other."""
        return self._standing(self.profiles, self.view.likeness, self.view.steps)

    @cached_property
    def inverse(self) -> Cosines:
        """What ridge regression on the examples needs, whatever their labels."""
        return np.asarray(np.linalg.inv(self.view.likeness + RIDGE * np.eye(len(self), dtype="f")), np.float32)

    def standing(self, others: Profiles) -> Standing:
        """Return how other documents stand to the examples."""
        likeness = self.likeness.to(others)
        return self._standing(others, likeness, nearest(likeness))

    def _standing(self, profiles: Profiles, likeness: Cosines, steps: sparse.csr_array) -> Standing:
        cosines, count = profiles.vectors @ self.profiles.vectors.T, min(CLOSEST, len(self))
        closeness = np.partition(cosines * (cosines < COPY), -count, axis=1)[:, -count:].mean(axis=1)
        unrelated, nothing = (self.encoder.encode(texts).T for texts in (UNRELATED, SAYING_NOTHING))
        level = (profiles.encoded @ unrelated).mean(axis=1)
        spread = max(float((self.profiles.encoded @ unrelated).std(axis=1).mean()), 1e-3)
        emptiness = ((profiles.encoded @ nothing).max(axis=1) - level) / np.maximum(1 - level, 1e-3)
        is_own = profiles is self.profiles
        copies = (cosines >= COPY).sum(axis=1) - is_own
        return Standing(profiles, is_own, likeness, steps, closeness, copies, level, spread, emptiness)
