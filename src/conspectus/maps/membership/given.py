"""Which documents are about the topics that a user gives.

Such a topic has no cluster to start from, and its documents may not even be alike. But the user's list says more
than each name alone: a document that lies nearer to one name than to the others likely belongs to it, the more so if
the list seems to cover the collection. So each topic is judged from several seeds, and a second model weighs those
verdicts against the other topics'.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conspectus.learning.linear import logistic
from conspectus.learning.storage import load_model
from conspectus.learning.trees import Forest
from conspectus.maps.graph import Members
from conspectus.maps.membership import LEAST_SCORE, Verdicts, seeds_of, verdicts_of
from conspectus.maps.membership.examples import Examples, Standing
from conspectus.maps.membership.signs import Signs, Table
from conspectus.text.vectors import Vectors, unit

KIND = "given"
CENTRING = 0.5  # A name that is near to every document has this share of its head start taken off.
NEAR, CLEAR = 1.0, 0.5  # A seed's least nearness to the name; and a strict seed's, from the median to the top.
# The likeliest topic takes a document that no other does from this chance on, once the list holds so many documents.
LAST_RESORT, COVERING = 0.1, 0.6
FEWEST_ALIKE, LIKELY = 3, 0.65  # Fewer documents that only seem to mean a name may be chance.
COPY = 0.97
RISING = ("plain", "widest", "strictest", "mentioned", "rank", "lead", "own_lead", "likely_lead", "neighbours_won",
          "coverage")  # fmt: skip
FEATURES = (*RISING, "rivals", "crossing", "separation", "agreement", "won")


class Wish(NamedTuple):
    """A given topic: its names, what it means, and the examples that the user put into it."""

    names: Sequence[str]
    vector: Vectors
    sure: NDArray[np.bool_]

    @classmethod
    def of(cls, examples: Examples, name: str, description: str = "", texts: Sequence[str] = ()) -> "Wish":
        """A text counts by how it departs from the collection, or it would draw every document to its topic."""
        vectors = examples.encoder.encode([name, *([f"{name}: {description}"] if description else [])])
        meaning = unit(vectors.sum(axis=0))
        sure = np.zeros(len(examples), bool)
        if texts:
            shown, known = examples.encoder.encode(texts), examples.profiles.encoded
            meaning = unit(meaning + 2 * (shown.sum(axis=0) - len(texts) * known.mean(axis=0)) / (len(texts) + 1))
            sure = (shown @ known.T).max(axis=0) > COPY
        return cls([name], meaning, sure)


class Given:
    """The user's topics, as some examples show them."""

    def __init__(self, examples: Examples, wishes: Sequence[Wish]) -> None:
        self.examples, self.vectors = examples, np.array([one.vector for one in wishes])
        names, sure = [one.names for one in wishes], np.array([one.sure for one in wishes])
        self.about = examples.own.about(self.vectors)
        near = self._near(examples.own)
        self.start, self.middle = CENTRING * near.mean(axis=1, keepdims=True), np.median(near, axis=1, keepdims=True)
        self.top = np.quantile(near, 0.99, axis=1, keepdims=True)
        self.won = (_lead(near - self.start, -np.inf) >= 0) & (near > NEAR)
        seeds = seeds_of(examples, names, self.vectors), self.won, self.won & (self._rank(near) > CLEAR)
        self.signs = [Signs(examples, names, own | sure, self.vectors) for own in seeds]
        self.known = [verdicts_of(one, examples.own) for one in self.signs]
        self.traits = self._traits()

    def verdicts(self, standing: Standing) -> Verdicts:
        """Return the verdicts on some documents, whose scores need no calibration."""
        scores, mentions, _ = self._own if standing.is_own else self._chances(standing)
        is_attested = self._is_attested[:, None]
        scores = scores * (is_attested | mentions)
        held = (self._own.members & (is_attested | self._own.mentions)).any(axis=0).mean()
        least = np.interp(held, [0, COVERING], [LEAST_SCORE, LAST_RESORT])
        is_nearest = is_attested & (scores == scores.max(axis=0)) & (scores >= least)
        return Verdicts(np.where(is_nearest, np.maximum(scores, LEAST_SCORE), scores), mentions, is_calibrated=True)

    def features(self, standing: Standing) -> tuple[Members, NDArray[np.float32]]:
        """Mark the mentions, and return the FEATURES of each topic with each document."""
        plain, widest, strictest = self.known if standing.is_own else [verdicts_of(one, standing) for one in self.signs]
        about, near, likely = standing.about(self.vectors), self._near(standing), _mean([plain, widest, strictest])
        table = self.traits | {
            "plain": plain.scores,
            "widest": widest.scores,
            "strictest": strictest.scores,
            "mentioned": plain.mentions,
            "rank": self._rank(near),
            "lead": _lead(near - self.start, 0),
            "own_lead": _lead(about - self.start, 0),
            "likely_lead": _lead(likely, 0),
            "neighbours_won": self.won @ standing.steps.T,
        }
        columns = [np.broadcast_to(table[name], about.shape).ravel() for name in FEATURES]
        return plain.mentions, np.column_stack(columns).astype(np.float32)

    def _chances(self, standing: Standing) -> Verdicts:
        mentions, rows = self.features(standing)
        return Verdicts(logistic(_model().score(rows)).reshape(mentions.shape).astype(np.float32), mentions)

    @cached_property
    def _own(self) -> Verdicts:
        return self._chances(self.examples.own)

    @cached_property
    def _is_attested(self) -> NDArray[np.bool_]:
        """Mark the topics that the collection has at all. Any other holds only the documents that say its name."""
        counts = self.known[0].members.sum(axis=1), (self._own.scores >= LIKELY).sum(axis=1)
        return np.asarray(np.maximum(*counts) >= FEWEST_ALIKE)

    def _near(self, standing: Standing) -> NDArray[np.float32]:
        """Return how near each name is to a document and to its neighbours."""
        return np.asarray((standing.about(self.vectors) + self.about @ standing.steps.T) / 2)

    def _rank(self, near: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.asarray((near - self.middle) / np.maximum(self.top - self.middle, 0.1))

    def _traits(self) -> Table:
        widest, members = self.known[1].members, _mean(self.known) >= LEAST_SCORE
        of_the_list = {
            "coverage": widest.any(axis=0).mean(),
            "rivals": members.any(axis=1).sum(),
            "crossing": members.sum() / max(members.any(axis=0).sum(), 1),
        }
        of_each = {
            "separation": self.examples.view.separation(members),
            "agreement": (widest & self.won).sum(axis=1) / np.maximum((widest | self.won).sum(axis=1), 1),
            "won": self.won.mean(axis=1),
        }
        return {name: np.reshape(values, (-1, 1)) for name, values in (of_the_list | of_each).items()}


def _mean(verdicts: Sequence[Verdicts]) -> NDArray[np.float32]:
    return np.asarray(np.mean([one.scores for one in verdicts], axis=0), np.float32)


def _lead(values: NDArray[Any], least: float) -> NDArray[np.float32]:
    """Return how far each row is above the best of the others, which is at least `least`."""
    second, first = np.sort(np.vstack([values, np.full((2, values.shape[1]), least)]), axis=0)[-2:]
    return np.asarray(values - np.where(values >= first, second, first), np.float32)


@cache
def _model() -> Forest:
    return load_model(None, KIND, Forest.from_json)
