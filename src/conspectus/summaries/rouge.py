"""How much of a reference a summary has (Henß 6.4.2). The thesis's BLEU is the precision here, its ROUGE the recall."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple


class Overlap(NamedTuple):
    """The shares of the summary and of the reference that they have in common, after their harmonic mean."""

    f1: float
    precision: float
    recall: float


def overlap(summary: Sequence[str], references: Sequence[Sequence[str]], size: int = 1) -> Overlap:
    """Return the overlap in single stems, or in pairs of them, with the reference that fits best."""
    own = _grams(summary, size)
    return max(_compare(own, _grams(reference, size)) for reference in references)


def cosine(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    """Return the cosine of two vectors of weighted stems."""
    product = sum(one[stem] * other[stem] for stem in one.keys() & other.keys())
    return product / (math.hypot(*one.values()) * math.hypot(*other.values())) if product else 0.0


def _grams(stems: Sequence[str], size: int) -> Counter[object]:
    return Counter(stems if size == 1 else pairwise(stems))


def _compare(own: Counter[object], wanted: Counter[object]) -> Overlap:
    shared = (own & wanted).total()
    if not shared:
        return Overlap(0.0, 0.0, 0.0)
    return Overlap(2 * shared / (own.total() + wanted.total()), shared / own.total(), shared / wanted.total())
