"""Turning scores into chances, and measuring how well that went."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from conspectus.learning.linear import Floats, Linear, fit_logistic, logistic

SUREST = 1e-4  # Chances are kept this far from 0 and 1, where their log odds are infinite.
BINS = 10
KNOTS = 64
FLATTEST = 0.05
DOUBT = 0.01  # The share of each class's density that is spread evenly, so that a lone outlier decides nothing.


def log_odds(chances: ArrayLike) -> Floats:
    """Return the inverse of `logistic`."""
    kept = np.clip(np.asarray(chances, np.float64), SUREST, 1 - SUREST)
    return np.asarray(np.log(kept / (1 - kept)))


def fit_curve(scores: ArrayLike, good: ArrayLike) -> Linear:
    """Return the logistic curve from a score to the chance of being good (Platt's scaling)."""
    return fit_logistic(np.asarray(scores)[:, None], good)


def fit_correction(odds: ArrayLike, good: ArrayLike, *, trust: float = 2.0) -> Linear:
    """Return a curve from old log odds to new ones. Few examples move it little, and it never reverses their order."""
    from scipy.optimize import minimize

    old, wanted = np.asarray(odds, np.float64), np.asarray(good, np.float64)

    def loss(curve: Floats) -> float:
        new = curve[0] * old + curve[1]
        return float(np.sum(np.logaddexp(0, new) - wanted * new) + trust * ((curve[0] - 1) ** 2 + curve[1] ** 2) / 2)

    slope, shift = minimize(loss, [1.0, 0.0], bounds=[(FLATTEST, None), (None, None)]).x
    return Linear([float(slope)], float(shift))


@dataclass(frozen=True)
class Densities:
    """Bayes' rule over the densities of good and of poor scores, as the log odds at some scores.

    Unlike a logistic curve, it need not rise: it may reorder what it is given.
    """

    scores: list[float]
    odds: list[float]

    @classmethod
    def fit(cls, scores: ArrayLike, good: ArrayLike) -> "Densities":
        """Return the model whose densities are Gaussian kernel estimates, with Silverman's width."""
        values, marks = np.asarray(scores, np.float64), np.asarray(good, bool)
        knots = np.unique(np.quantile(values, np.linspace(0, 1, KNOTS)))
        width = max(1.06 * float(values.std()) * len(values) ** -0.2, 1e-12)
        kernels = np.exp(-(((knots[:, None] - values) / width) ** 2) / 2)
        even = DOUBT * width * np.sqrt(2 * np.pi) / max(float(np.ptp(values)), width)
        ones, others = (kernels[:, own].sum(axis=1) + even * (own.sum() + 1) for own in (marks, ~marks))
        return cls(knots.tolist(), np.log(ones / others).tolist())

    def chance(self, scores: ArrayLike) -> Floats:
        """Return each score's chance of being good. Beyond the scores that were seen, it stays level."""
        return logistic(np.interp(np.asarray(scores, np.float64), self.scores, self.odds))

    def to_json(self) -> dict[str, Any]:
        """Return the model as plain data."""
        return {"scores": self.scores, "odds": self.odds}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Densities":
        """Return a stored model. A damaged one fails here, rather than in the middle of a job."""
        model = cls([float(score) for score in data["scores"]], [float(odds) for odds in data["odds"]])
        if not np.isfinite(model.chance(model.scores)).all():
            raise ValueError("its odds are not numbers")
        return model


def auc(scores: ArrayLike, good: ArrayLike) -> float | None:
    """Return the chance that a good example outscores a poor one, a tie counting half; None without both kinds."""
    values, marks = np.asarray(scores, np.float64), np.asarray(good, bool)
    if marks.all() or not marks.any():
        return None
    poor = np.sort(values[~marks])
    beaten = np.searchsorted(poor, values[marks], "left") + np.searchsorted(poor, values[marks], "right")
    return float(beaten.mean() / 2 / len(poor))


def calibration_error(chances: ArrayLike, good: ArrayLike) -> float:
    """Return the gap between the chances and the share of good examples, over ten bins weighted by size."""
    values = np.asarray(chances, np.float64)
    return float(np.abs(np.bincount(bins(values), values - np.asarray(good))).sum() / len(values))


def bins(chances: Floats) -> NDArray[np.int64]:
    """Return the tenth in which each chance lies."""
    return np.asarray(np.minimum(chances * BINS, BINS - 1), np.int64)
