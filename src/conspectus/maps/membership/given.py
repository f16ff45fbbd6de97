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
from conspectus.maps.bounds import LAST_RESORT, LEAST_SCORE
from conspectus.maps.graph import Members
from conspectus.maps.membership import Verdicts, seeds_of, verdicts_of
from conspectus.maps.membership.examples import Examples, Standing
from conspectus.maps.membership.signs import Signs, Table
from conspectus.text.vectors import Vectors, unit

KIND = "given"
CENTRING = 0.5  # A name that is near to every document has this share of its head start taken off.
NEAR, CLEAR = 1.0, 0.5  # A seed's least nearness to the name; and a strict seed's, from the median to the top.
# A list that holds much of a collection is meant for all of it. Between these shares, the chance from which a
# document's likeliest topic takes it falls to the last resort. A topic with hardly any sure documents takes none so.
COVERING, FIRM_SHARE = (0.3, 0.6), 0.1
SURE, FEWEST_ALIKE = 0.8, 3  # Fewer documents that only seem to mean a name may be chance.
AKIN, AKIN_TO_EXAMPLES, COPY = 0.3, 0.12, 0.97  # Cosines.
HANDFUL = 20  # Among fewer documents, a likeness to the others tells little.
OPENING = 12  # Words of an example that stand in for a name.
RISING = ("plain", "widest", "strictest", "mentioned", "rank", "lead", "own_lead", "likely_lead", "neighbours_won",
          "coverage")  # fmt: skip
FEATURES = (*RISING, "rivals", "crossing", "separation", "agreement", "won", "size")


class Wish(NamedTuple):
    """A given topic: its names, what it means, and the examples that the user put into it."""

    names: Sequence[str]
    vector: Vectors
    sure: NDArray[np.bool_]

    @classmethod
    def of(cls, examples: Examples, name: str, description: str = "", texts: Sequence[str] = ()) -> "Wish":
        """A name that is unlike its description or its examples is a mere code, and those take its place.

        An example counts by how it departs from the collection, or it would draw every document to its topic.
        """
        encode, known = examples.encoder.encode, examples.profiles.encoded
        names, (meaning, explained) = [name], encode([name, description or name])
        if description and meaning @ explained < AKIN:
            names, meaning = [description, name], explained
        elif description:
            meaning = unit(meaning + encode([f"{name}: {description}"])[0])
        if not texts:
            return cls(names, meaning, np.zeros(len(examples), bool))
        shown = encode(texts)
        departure = shown.sum(axis=0) - len(texts) * known.mean(axis=0)
        if not description and meaning @ unit(shown.sum(axis=0)) < AKIN_TO_EXAMPLES:
            names, meaning = [" ".join(texts[0].split()[:OPENING]), name], unit(departure)
        vector = unit(meaning + 2 * departure / (len(texts) + 1))
        return cls(names, vector, (shown @ known.T).max(axis=0) > COPY)


class Given:
    """The user's topics, as some examples show them. A list that `is_open` leaves room for documents of no topic."""

    def __init__(self, examples: Examples, wishes: Sequence[Wish], is_open: bool = False) -> None:
        self.is_open = is_open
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
        scores = scores * (self._is_attested | mentions)
        is_nearest = (scores == scores.max(axis=0)) & (scores >= self._least)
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
    def _is_attested(self) -> Members:
        """Mark the topics that the collection has at all. Any other holds only the documents that say its name."""
        counts = self.known[0].members.sum(axis=1), (self._own.scores >= SURE).sum(axis=1)
        return np.asarray(np.maximum(*counts) >= FEWEST_ALIKE)[:, None]

    @cached_property
    def _least(self) -> NDArray[np.float64]:
        """The chance from which each topic takes a document whose likeliest it is."""
        members = self._own.members & (self._is_attested | self._own.mentions)
        is_firm = (self._own.scores >= SURE).sum(axis=1) >= FIRM_SHARE * members.sum(axis=1)
        least = np.interp(members.any(axis=0).mean(), COVERING, [LEAST_SCORE, LAST_RESORT])
        return np.where(self._is_attested & is_firm[:, None] & (not self.is_open), least, LEAST_SCORE)

    def _near(self, standing: Standing) -> NDArray[np.float32]:
        """Return how near each name is to a document and to its neighbours."""
        return np.asarray((standing.about(self.vectors) + self.about @ standing.steps.T) / 2)

    def _rank(self, near: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.asarray((near - self.middle) / np.maximum(self.top - self.middle, 0.1))

    def _traits(self) -> Table:
        widest, members = self.known[1].members, _mean(self.known) >= LEAST_SCORE
        of_the_list = {
            "size": min(len(self.examples), HANDFUL),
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
