"""Linear models over hashed features. They hold no word, and a look-up is one step however many they know."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from conspectus.learning.linear import logistic
from conspectus.summaries.batch import Numbers

BITS = 20
FEWEST_DOCUMENTS = 5  # A feature that fewer documents have is noise, and could betray one of them.
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def hashed(kind: int, *parts: Numbers) -> Numbers:
    """Return a key for each combination of the parts' values, among the features of that kind."""
    key = np.full(len(parts[0]), kind + 1, np.uint64)
    for part in parts:
        key = key * _MIXER ^ part.astype(np.uint64)
    return np.asarray(key * _MIXER >> np.uint64(64 - BITS), np.int32)


@dataclass(frozen=True)
class Cells:
    """Sparse features: row `rows[n]` has the feature `keys[n]`, with the value `values[n]`."""

    rows: Numbers
    keys: Numbers
    values: Numbers
    document: Numbers  # Of each row.


@dataclass(frozen=True)
class Weights:
    """A weight for each of some keys; any other weighs nothing."""

    keys: Numbers
    weights: Numbers

    def score(self, cells: Cells) -> Numbers:
        """Return each row's weighted sum."""
        table = np.zeros(2**BITS, np.float16)
        table[self.keys] = self.weights
        return np.bincount(cells.rows, table[cells.keys] * cells.values, len(cells.document))

    def to_json(self) -> dict[str, Any]:
        """Return the model as plain data: little-endian numbers in base 64, which load ten times faster than a list."""
        arrays = {"keys": self.keys.astype("<u4"), "weights": self.weights.astype("<f2")}
        return {name: base64.b64encode(array.tobytes()).decode() for name, array in arrays.items()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Weights":
        """Return a stored model. A damaged one fails here, rather than in the middle of a job."""
        keys = np.frombuffer(base64.b64decode(data["keys"]), "<u4")
        weights = np.frombuffer(base64.b64decode(data["weights"]), "<f2")
        if len(keys) != len(weights) or (keys >> BITS).any() or not np.isfinite(weights).all():
            raise ValueError("its weights are damaged")
        return cls(keys, weights)


def fit_weights(
    cells: Cells, targets: Numbers, folds: Numbers, *, penalty: float, odds: bool = False
) -> tuple[Weights, Numbers]:
    """Return the fitted model, and each row's score by a model that never saw its document's fold.

    With `odds` the targets are chances and the scores their log odds. The model is the mean of the folds' models.
    """
    pairs = np.sort(cells.keys.astype(np.int64) << 32 | cells.document[cells.rows])
    spread = np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] >> 32, minlength=2**BITS)
    keys = np.flatnonzero(spread >= min(FEWEST_DOCUMENTS, spread.max()))
    matrix = sparse.csr_array((cells.values, (cells.rows, cells.keys)), shape=(len(targets), 2**BITS))[:, keys]
    unseen, fold = np.zeros(len(targets)), folds[cells.document]
    fitted = []
    for number in np.unique(fold):
        fitted.append(_solve(matrix[fold != number], targets[fold != number], penalty, odds))
        unseen[fold == number] = matrix[fold == number] @ fitted[-1]
    return Weights(keys, np.mean(fitted, axis=0)), unseen


def _solve(matrix: sparse.csr_array, targets: Numbers, penalty: float, odds: bool) -> Numbers:
    from scipy.optimize import minimize

    # Scaled by their curvature, frequent and rare features converge together.
    scale = 1 / np.sqrt(matrix.power(2).sum(axis=0) * (0.15 if odds else 1) + penalty)

    def loss(scaled: Numbers) -> tuple[float, Numbers]:
        weights = scaled * scale
        scores = matrix @ weights
        errors = (logistic(scores) if odds else scores) - targets
        misfit = np.logaddexp(0, scores).sum() - scores @ targets if odds else errors @ errors / 2
        return misfit + penalty * weights @ weights / 2, (errors @ matrix + penalty * weights) * scale

    return np.asarray(
        minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options={"maxiter": 30}).x * scale
    )
