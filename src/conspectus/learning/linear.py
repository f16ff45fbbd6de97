"""Linear models: a ranker of rivals, and logistic regression. Both suit a few examples, where trees need many."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Linear:
    """A weight for each feature, and a constant."""

    weights: list[float]
    bias: float = 0.0

    def score(self, features: ArrayLike) -> Floats:
        """Return each row's rank or log odds."""
        return np.asarray(np.asarray(features) @ np.array(self.weights) + self.bias, np.float64)

    def chance(self, features: ArrayLike) -> Floats:
        """Return each row's probability under a logistic model."""
        return logistic(self.score(features))

    def to_json(self) -> dict[str, Any]:
        """Return the model as plain data."""
        return {"weights": self.weights, "bias": self.bias}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Linear":
        """Return a stored model. A damaged one fails here, rather than in the middle of a job."""
        model = cls([float(weight) for weight in data["weights"]], float(data["bias"]))
        if not np.isfinite([*model.weights, model.bias]).all():
            raise ValueError("its weights are not numbers")
        return model


def logistic(odds: Floats) -> Floats:
    """Return the probabilities of log odds."""
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2))


def fit_logistic(
    features: ArrayLike, targets: ArrayLike, *, penalty: ArrayLike = 1.0, weights: ArrayLike = 1.0
) -> Linear:
    """Return the model of targets from 0 to 1. `penalty` is on the squared weights, or on each, at unit variance."""
    rows, wanted = np.asarray(features, np.float64), np.asarray(targets, np.float64)
    mean, scale, worth = rows.mean(axis=0), _scale(rows), np.asarray(weights, np.float64)
    rows = np.column_stack([(rows - mean) / scale, np.ones(len(rows))])

    def loss(odds: Floats) -> tuple[float, Floats]:
        errors = np.logaddexp(0, odds) - wanted * odds
        return float(np.sum(errors * worth)), (logistic(odds) - wanted) * worth

    *found, bias = _minimise(rows, loss, np.append(np.broadcast_to(penalty, len(scale)), 1e-6))
    return Linear((found / scale).tolist(), float(bias - mean @ (found / scale)))


def fit_ranker(rivals: Sequence[ArrayLike], best: Sequence[ArrayLike], *, penalty: float = 1.0) -> Linear:
    """Return the model under which, among rivals, the rows that `best` marks or weighs are likeliest to win."""
    sets = [np.asarray(rows, np.float64) for rows in rivals]
    rows = np.concatenate([rows - rows.mean(axis=0) for rows in sets])
    sizes, scale = np.array([len(rows) for rows in sets]), _scale(rows)
    starts = np.cumsum(sizes) - sizes
    wanted = np.concatenate([np.asarray(marks, np.float64) / np.sum(np.asarray(marks)) for marks in best])

    def loss(scores: Floats) -> tuple[float, Floats]:
        lowered = scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)
        logarithms = lowered - np.repeat(np.log(np.add.reduceat(np.exp(lowered), starts)), sizes)
        return float(-wanted @ logarithms), np.exp(logarithms) - wanted

    return Linear((_minimise(rows / scale, loss, np.full(len(scale), penalty)) / scale).tolist())


def _scale(rows: Floats) -> Floats:
    spread = rows.std(axis=0)
    return np.where(spread > 1e-9, spread, 1.0)


def _minimise(rows: Floats, loss: Callable[[Floats], tuple[float, Floats]], penalty: Floats) -> Floats:
    """Return the weights with the least penalised loss; `loss` gives its value and its slope in each row's score."""
    from scipy.optimize import minimize

    def objective(weights: Floats) -> tuple[float, Floats]:
        value, slopes = loss(rows @ weights)
        return value + float(penalty @ weights**2) / 2, slopes @ rows + penalty * weights

    found = minimize(objective, np.zeros(len(penalty)), jac=True, method="L-BFGS-B", options={"ftol": 1e-7})
    return np.asarray(found.x)
