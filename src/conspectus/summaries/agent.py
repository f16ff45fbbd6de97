"""The second method (Henß 6.3.5): add the sentence that should improve the summary most, until none would."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from conspectus.learning.trees import Forest
from conspectus.summaries.batch import Numbers
from conspectus.summaries.drafts import Chosen, Draft
from conspectus.summaries.ranker import SAME_STATEMENT

FEATURES = (
    "chosen", "worth", "worth_behind_best", "rank", "words", "words_after", "expected_length", "length_after",
    "new_matches", "new_precision", "expected_f1", "expected_gain", "repetition", "mean_repetition", "distance",
    "dangling", "place",
)  # fmt: skip
DANGLING = 0.015  # What a sentence costs that points at one which the reader will not see.
USUAL_LENGTH = 1.5  # A reference's words for each term that it shares with the text; the trees correct for the rest.


def open_places(draft: Draft, chosen: Chosen) -> Numbers:
    """Return the places that may be chosen next: those that repeat nothing, while there are any."""
    free = np.array([place for place in range(len(draft.rows)) if place not in chosen], np.int64)
    fresh = free[draft.repetition(chosen)[free] < SAME_STATEMENT]
    return fresh if len(fresh) else free


def describe(draft: Draft, chosen: Chosen) -> Numbers:
    """Return the FEATURES of adding each sentence of the shortlist."""
    taken, each = list(chosen), np.ones(len(draft.rows))
    now, after = draft.matches(chosen)
    words, reference = draft.lengths[taken].sum(), USUAL_LENGTH * draft.expected_length
    f1, f1_after = 2 * now / (words + reference), 2 * after / (words + draft.lengths + reference)
    columns = [
        each * len(chosen),
        draft.worth,
        draft.worth[0] - draft.worth,
        np.arange(len(each)),
        draft.lengths,
        words + draft.lengths,
        each * draft.expected_length,
        (words + draft.lengths) / reference,
        after - now,
        (after - now) / draft.lengths,
        each * f1,
        f1_after - f1,
        draft.repetition(chosen),
        draft.similarity[taken].sum(axis=0) / max(len(chosen), 1),
        np.abs(draft.rows - draft.rows[taken, None]).min(axis=0, initial=99),
        draft.dangling(chosen),
        draft.positions - draft.positions.min(),
    ]
    return np.array(columns, np.float32).T


def choose(draft: Draft, wanted: int | None, values: Forest, most: int) -> Chosen:
    """Return as many sentences as are wanted, or else at least one, and more while that beats stopping."""
    chosen: Chosen = ()
    while len(chosen) < min(wanted or draft.room(most), len(draft.rows)):
        places = open_places(draft, chosen)
        worth = values.score(describe(draft, chosen)[places])
        if chosen and not wanted and worth.max() <= 0:
            break
        chosen = (*chosen, int(places[worth.argmax()]))
    return chosen


@dataclass(frozen=True)
class Practice:
    """Summarising as a task for Q-learning: an action's reward is the change in the score (equation 6.2)."""

    draft: Draft
    score: Callable[[Chosen], float]
    most: int

    def start(self) -> Chosen:
        return ()

    def options(self, state: Chosen) -> Numbers:
        if len(state) >= min(self.most, len(self.draft.rows)):
            return np.zeros((0, len(FEATURES)), np.float32)
        return describe(self.draft, state)[open_places(self.draft, state)]

    def act(self, state: Chosen, action: int) -> tuple[Chosen, float]:
        chosen = (*state, int(open_places(self.draft, state)[action]))
        return chosen, self.score(chosen) - self.score(state) - DANGLING * self.draft.dangling(state)[chosen[-1]]
