"""Online DAgger: learning from an expert who gives one decision at a time (Mirylenka 5.2).

After each decision the expert's advice is known one step further. The states to learn from are then those on the
current policy's own way to that step, and the next state of each earlier policy's way. The learner follows the
regularised leader: it refits a linear ranker on all the states so far, starting from its last weights.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conspectus.learning.linear import Floats

Way = tuple[int, ...]
"""A state, as the actions that led to it."""

RIVALS_KEPT = 60
MOST_ADVICE = 800
PENALTY = 3.0


class Choice(NamedTuple):
    """The actions open in a state, each with its features and the score that it has before any learning."""

    actions: NDArray[np.int64]
    features: NDArray[np.float32]
    priors: Floats


class Advice(NamedTuple):
    """Some rows of a choice, of which the expert would take a `good` one. A prior also makes up for rows left out."""

    features: NDArray[np.float32]
    priors: Floats
    good: NDArray[np.bool_]
    weight: float


@dataclass
class Learner:
    """The weights that are added to the priors, and all the advice that they were fitted to."""

    weights: Floats
    advice: list[Advice] = field(default_factory=list)

    def scores(self, choice: Choice) -> Floats:
        """Return each action's score; the policy takes the highest."""
        return np.asarray(choice.priors + choice.features @ self.weights)

    def visit(self, choices: Callable[[Way], Choice], steps: int, earlier: Sequence[Way]) -> list[Way]:
        """Return the states of this policy's first steps, then those of the earlier ways taken one step on."""
        own: list[Way] = [()]
        for _ in range(steps):
            own += self._next(choices, own[-1]) if len(own[-1]) == len(own) - 1 else []
        return list(dict.fromkeys(own + [way for last in earlier for way in self._next(choices, last)]))

    def hear(self, choice: Choice, good: NDArray[np.bool_], weight: float = 1.0) -> None:
        """Keep what the expert says of a state: its rarer rows, the policy's favourites, and a sample of the rest."""
        if good.all() or not good.any():
            return
        rare = good if good.mean() < 0.5 else ~good
        order = np.lexsort((-self.scores(choice), ~rare))
        sure, rest = order[: RIVALS_KEPT // 2], order[RIVALS_KEPT // 2 :]
        sample = np.random.default_rng(len(self.advice)).permutation(rest)[: RIVALS_KEPT // 2]
        rows = np.concatenate([sure, sample])
        priors = choice.priors[rows] + np.isin(rows, sample) * np.log(max(len(rest), 1) / max(len(sample), 1))
        self.advice.append(Advice(choice.features[rows], priors, good[rows], weight))

    def refit(self) -> None:
        """Find the weights under which the good rows are likeliest to win."""
        from scipy.optimize import minimize

        if not self.advice:
            return
        self._forget()
        rows = np.concatenate([one.features - one.features.mean(axis=0) for one in self.advice])
        scale = np.where((spread := rows.std(axis=0)) > 1e-6, spread, 1)
        found = minimize(_Loss(rows / scale, self.advice), self.weights * scale, jac=True, method="L-BFGS-B", tol=1e-4)
        self.weights = found.x / scale

    def _forget(self) -> None:
        """Keep a refit quick however long the teaching: the lightest advice goes first, and of that the oldest."""
        order = sorted(range(len(self.advice)), key=lambda place: (self.advice[place].weight >= 1, place))
        self.advice = [self.advice[place] for place in sorted(order[-MOST_ADVICE:])]

    def _next(self, choices: Callable[[Way], Choice], way: Way) -> list[Way]:
        choice = choices(way)
        return [(*way, int(choice.actions[self.scores(choice).argmax()]))] if len(choice.actions) else []


class _Loss:
    """Minus the log of the chance that a good row wins its softmax, with its gradient."""

    def __init__(self, rows: NDArray[np.float32], advice: Sequence[Advice]) -> None:
        self.rows, self.sizes = rows.astype(np.float32), np.array([len(one.good) for one in advice])
        self.starts, self.weights = np.cumsum(self.sizes) - self.sizes, np.array([one.weight for one in advice])
        self.priors = np.concatenate([one.priors for one in advice])
        self.good = np.concatenate([one.good for one in advice])

    def __call__(self, weights: Floats) -> tuple[float, Floats]:
        scores = self.priors + self.rows @ weights.astype(np.float32)
        (every, chances), (good, wanted) = self._softmax(scores), self._softmax(np.where(self.good, scores, -np.inf))
        slopes = ((chances - wanted) * np.repeat(self.weights, self.sizes)).astype(np.float32)
        value = self.weights @ (every - good) + PENALTY * weights @ weights / 2
        return float(value), slopes @ self.rows + PENALTY * weights

    def _softmax(self, scores: Floats) -> tuple[Floats, Floats]:
        highest = np.maximum.reduceat(scores, self.starts)
        powers = np.exp(scores - np.repeat(highest, self.sizes))
        sums = np.add.reduceat(powers, self.starts)
        return highest + np.log(sums), powers / np.repeat(sums, self.sizes)
