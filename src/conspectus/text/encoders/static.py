"""The encoder that needs no download: a text means the sum of its words' vectors."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from conspectus.text.space import incidence
from conspectus.text.tokens import tokenize
from conspectus.text.vectors import Vectors, embed, unit, word_vectors


class StaticEncoder:
    """A word's repeats count by their logarithm."""

    name, is_familiar, is_multilingual = "static", False, False

    def embed(self, texts: Sequence[Sequence[str]]) -> Vectors:
        return embed(texts)

    def encode(self, texts: Sequence[str]) -> Vectors:
        columns: dict[str, int] = {}
        tallies = [Counter(word for word in tokenize(text)[0] if word[0].isalnum()) for text in texts]
        weights = incidence([[columns.setdefault(word, len(columns)) for word in own] for own in tallies], len(columns))
        weights.data[:] = 1 + np.log([count for own in tallies for count in own.values()])
        return unit(weights @ word_vectors(list(columns)))
