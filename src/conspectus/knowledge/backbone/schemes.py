"""The fields of research and the subjects of news. A document votes for those that are nearest to it in meaning."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy import sparse

from conspectus.knowledge.backbone.tables import VECTORS
from conspectus.knowledge.interface import Concept, Knowledge
from conspectus.text.space import incidence
from conspectus.text.vectors import Vectors, unit

SPACES = ("words", "encoded", "multilingual")
ENCODED_WORTH = 0.7
NEARLY = 0.8  # A concept gets a document's vote with this share of the cosine of the nearest,
LEAST = 0.2  # unless even that is far off.
LEADING = 0.97


@dataclass(frozen=True)
class Scheme:
    """Some concepts, with a row for each in the space of the word vectors and in those of the two default encoders.

    Each space is given by a mean and the rows' departures from it. `lines` marks each concept with all above it.
    """

    concepts: list[Concept]
    lines: sparse.csr_array
    words: tuple[Vectors, Vectors]
    encoded: tuple[Vectors, Vectors]
    multilingual: tuple[Vectors, Vectors]

    @classmethod
    def load(cls, name: str, knowledge: Knowledge) -> "Scheme":
        """Return the scheme "research" or "news"."""
        stored = load_file(VECTORS)
        rows = {id_: row for row, id_ in enumerate(stored[f"{name}.ids"].tobytes().decode().split())}
        found = knowledge.concepts(rows)

        def line(id_: str) -> list[int]:
            return [rows[id_], *(row for above in found[id_].broader for row in line(above))]

        def space(key: str) -> tuple[Vectors, Vectors]:
            return stored[f"{key}.mean"].astype(np.float32), unit(stored[key].astype(np.float32))

        lines = incidence([sorted(line(id_)) for id_ in rows], len(rows))
        return cls([found[id_] for id_ in rows], lines, *(space(f"{name}.{own}") for own in SPACES))

    def nearness(self, words: Vectors, encoded: Vectors | None = None) -> Vectors:
        """Return the cosine of each text with each concept. `encoded` must be of a familiar encoder."""
        by_words = unit(words - self.words[0]) @ self.words[1].T
        if encoded is None:
            return by_words
        return by_words + ENCODED_WORTH * (unit(encoded - self.encoded[0]) @ self.encoded[1].T - by_words)

    def nearness_across(self, encoded: Vectors) -> Vectors:
        """Return the same by the multilingual encoder alone, whose word vectors are too rough to help."""
        return unit(encoded - self.multilingual[0]) @ self.multilingual[1].T

    def votes(self, cosines: Vectors) -> NDArray[np.bool_]:
        """Mark for each concept the texts that vote for it, or for one below it.

        A field lies near its neighbours, and so gets their votes too. It keeps them only if, over all its
        voters, none is clearly nearer: papers on translation are near "speech processing", but nearer to another.
        """
        own = cosines >= np.maximum(NEARLY * cosines.max(axis=1, keepdims=True), LEAST)
        sums = own.T.astype(np.float32) @ cosines
        own &= sums.diagonal() >= LEADING * sums.max(axis=1)
        return np.asarray((own.astype(np.float32) @ self.lines).T > 0)
