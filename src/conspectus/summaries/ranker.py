"""The first method (Henß 6.3.4): take the sentences that are worth most by themselves, down to a threshold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conspectus.summaries.drafts import Chosen, Draft

SAME_STATEMENT = 0.6  # A sentence this similar to a chosen one waits until no other is left.


class Length(NamedTuple):
    """When the ranker stops: a summary has `words` times the words that a reference should share with the text."""

    words: float
    most: int


def ranking(draft: Draft) -> list[int]:
    """Return the shortlist in the order of choice."""
    fresh: list[int] = []
    repeating: list[int] = []
    for place in range(len(draft.rows)):
        (repeating if draft.repetition(tuple(fresh))[place] >= SAME_STATEMENT else fresh).append(place)
    return fresh + repeating


def count(draft: Draft, order: Sequence[int], length: Length) -> int:
    """Return how many sentences of the ranking come closest to the length."""
    words = draft.lengths[list(order[: draft.room(length.most)])].cumsum()
    return int(np.abs(words - length.words * draft.expected_length).argmin()) + 1


def choose(draft: Draft, wanted: int | None, length: Length) -> Chosen:
    """Return the best sentences: as many as are wanted, or else as fit the length."""
    order = ranking(draft)
    return tuple(order[: wanted or count(draft, order, length)]) if order else ()
