"""A small vector of what a concept is about, for comparing it with the text around a phrase."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from conspectus.text.vectors import Vectors, embed, unit

DIMENSIONS = 128  # WordLlama is trained so that the first dimensions serve alone.
LEAD_WORDS = 50
WORD = re.compile(r"[^\W\d_]{2,}")
_words = lru_cache(maxsize=100_000)(WORD.findall)


def gloss(title: str, lead: str, broader: Sequence[str]) -> list[str]:
    """Return the words that describe a concept."""
    return [
        *WORD.findall(title),
        *chain.from_iterable(map(_words, broader[:8])),
        *WORD.findall(lead[: LEAD_WORDS * 10])[:LEAD_WORDS],
    ]


def packed(glosses: Sequence[Sequence[str]]) -> list[bytes]:
    """Return each gloss's vector, at one byte a dimension."""
    vectors = embed(glosses)[:, :DIMENSIONS]
    scale = 127 / np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-9)
    return [row.tobytes() for row in np.rint(vectors * scale).astype(np.int8)]


def unpacked(vectors: Sequence[bytes]) -> Vectors:
    """Return what `packed` made, as rows of length 1."""
    return unit(np.frombuffer(b"".join(vectors), np.int8).reshape(-1, DIMENSIONS).astype(np.float32))
