"""The poster's eight measures of how alike two texts are. Distances are negated, so that more is always more alike."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

import numpy as np

from conspectus.learning.linear import Floats
from conspectus.text.space import content_stems

Bag = Mapping[str, float]
"""A text as the share that each stem has of it."""

# The poster gives none of these constants.
OFFSET, DEGREE = 1.0, 2
SIGMA = 1.0
SKEW = 0.01
SMOOTHING = 0.01  # The share of each text that is spread over the stems of both, as the symmetric KL needs.


def bag(text: str, language: str) -> Bag:
    """Return a text's bag of stems."""
    counts = Counter(stem for word in words(text) for stem in content_stems(word, language))
    total = counts.total()
    return {stem: count / total for stem, count in counts.items()}


def words(text: str) -> list[str]:
    """Return a text's words in lower case."""
    return re.findall(r"[^\W_]+", text.lower())


def mixture(bags: Iterable[Bag]) -> Bag:
    """Return the bag in which each of the bags weighs the same."""
    filled, mixed = [one for one in bags if one], dict[str, float]()
    for one in filled:
        for stem, share in one.items():
            mixed[stem] = mixed.get(stem, 0.0) + share / len(filled)
    return mixed


def similarity(measure: str, first: Bag, second: Bag) -> float:
    """Return one of the MEASURES of two bags."""
    stems = list({**first, **second}) or [""]
    return float(MEASURES[measure](*(np.array([one.get(stem, 0.0) for stem in stems]) for one in (first, second))))


def _divergence(q: Floats, r: Floats) -> float:
    return float(q[q > 0] @ np.log(q[q > 0] / r[q > 0]))


def _symmetric(q: Floats, r: Floats) -> float:
    q, r = ((1 - SMOOTHING) * one + SMOOTHING / len(one) for one in (q, r))
    return _divergence(q, r) + _divergence(r, q)


MEASURES: dict[str, Callable[[Floats, Floats], float | np.floating]] = {
    "cosine": lambda q, r: float(q @ r) / max(float(np.linalg.norm(q) * np.linalg.norm(r)), 1e-12),
    "l1": lambda q, r: -np.abs(q - r).sum(),
    "l2": lambda q, r: -((q - r) ** 2).sum(),
    "polynomial": lambda q, r: (float(q @ r) + OFFSET) ** DEGREE,
    "hellinger": lambda q, r: np.sqrt(q * r).sum(),
    "skew": lambda q, r: -_divergence(q, SKEW * q + (1 - SKEW) * r),
    "rbf": lambda q, r: np.exp(-(SIGMA**2) * ((q - r) ** 2).sum()),
    "symmetric_kl": lambda q, r: -_symmetric(q, r),
}
