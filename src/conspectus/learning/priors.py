"""Logistic regression that corrects earlier odds, for a few examples with many features."""

import numpy as np
from numpy.typing import ArrayLike

from conspectus.learning.linear import Floats, Linear, logistic

MOST_STEPS = 50
CLOSE_ENOUGH = 1e-5


def fit_offset(features: ArrayLike, targets: ArrayLike, *, odds: ArrayLike = 0.0, weights: ArrayLike = 1.0) -> Linear:
    """Return the model whose score, added to the rows' earlier log `odds`, fits the targets.

    Each weight and the constant has a standard normal prior, so a feature's scale says how much it may matter.
    Newton's method runs on the examples' products, and costs the same however many features there are.
    """
    rows, wanted = np.asarray(features, np.float64), np.asarray(targets, np.float64)
    earlier, counts = np.asarray(odds, np.float64), np.asarray(weights, np.float64)
    products = rows @ rows.T + 1

    def loss(shares: Floats) -> float:
        offsets = products @ shares
        errors = np.logaddexp(0, earlier + offsets) - wanted * (earlier + offsets)
        return float(np.sum(counts * errors) + shares @ offsets / 2)

    shares = np.zeros(len(rows))
    for _ in range(MOST_STEPS):
        chances = logistic(earlier + products @ shares)
        curvature = (counts * chances * (1 - chances))[:, None] * products + np.eye(len(rows))
        step, before = np.linalg.solve(curvature, counts * (wanted - chances) - shares), loss(shares)
        while (gain := before - loss(shares + step)) < -CLOSE_ENOUGH:  # Sure odds that are wrong make it overshoot.
            step /= 2
        shares = shares + step
        if gain < CLOSE_ENOUGH:
            break
    return Linear((shares @ rows).tolist(), float(shares.sum()))
