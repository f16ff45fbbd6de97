"""Two linear models over hashed words, whose opinions the trees then weigh.

`recurrence` is the chance that the summary repeats a term. A term says far more about that than a whole sentence
does, so a few hundred documents teach it. `wording` is what a sentence's words say of its worth: "we propose".
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from conspectus.learning.linear import logistic
from conspectus.summaries.batch import Batch, Numbers
from conspectus.summaries.features import authors_speak

FEWEST_DOCUMENTS = 5  # A feature that fewer documents have is noise, and could betray one of them.
COMMON = 3.2  # Only words less rare than this count as wording; the others tell the subject.


@dataclass(frozen=True)
class Cells:
    """Sparse features: row `rows[n]` has the feature whose hash is `keys[n]`, with the weight `values[n]`."""

    rows: Numbers
    keys: Numbers
    values: Numbers
    document: Numbers  # Of each row.


@dataclass(frozen=True)
class Weights:
    """A weight for each of some sorted keys."""

    keys: Numbers
    weights: Numbers

    def score(self, cells: Cells) -> Numbers:
        """Return each row's weighted sum."""
        keys, inverse = np.unique(cells.keys, return_inverse=True)
        place = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        weights = np.where(self.keys[place] == keys, self.weights[place], 0)
        return np.bincount(cells.rows, weights[inverse] * cells.values, len(cells.document))

    def to_json(self) -> dict[str, Any]:
        """Return the model as plain data."""
        return {"keys": self.keys.tolist(), "weights": self.weights.round(4).tolist()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Weights":
        """Return a stored model."""
        keys, weights = np.array([data["keys"], data["weights"]], np.float64)
        if keys.ndim != 1 or not len(keys) or not np.isfinite([keys, weights]).all():
            raise ValueError("its weights are damaged")
        return cls(keys.astype(np.int64), weights)


def term_cells(batch: Batch) -> Cells:
    """Return the features of each term: itself, and how often, how early and beside what it occurs."""
    terms = batch.terms
    size = np.digitize(np.diff(batch.starts), [13, 25])[terms.document]
    has_title = (batch.total(terms.in_title) > 0).astype(np.int64)[terms.document]
    kind, titled = 2 * size + has_title, has_title + terms.in_title
    count = np.digitize(np.bincount(batch.words, minlength=len(size)), [2, 3, 4, 5, 7, 10, 16, 30])
    rarity, first = np.ceil(terms.rarity * 1.5).astype(np.int64), np.digitize(terms.first, [1, 2, 3, 4, 6, 9, 14, 22])
    content = np.digitize(terms.rarity, [0.1, 3.5])
    claimed = np.bincount(batch.words, np.repeat(authors_speak(batch), batch.lengths)) > 0
    before, after, in_phrase = _company(batch)
    features = [
        (terms.code,), (terms.code, kind), (terms.code, count > 0), (rarity, size), (count, content, kind),
        (first, content, kind), (titled, rarity), (titled, count), (claimed, content, size), (first, count),
        (before, content > 0), (after, content > 0), (in_phrase, count, content),
    ]  # fmt: skip
    keys = np.concatenate([_hashed(number, *parts) for number, parts in enumerate(features)])
    return Cells(np.tile(np.arange(len(size)), len(features)), keys, np.ones(len(keys)), terms.document)


def _company(batch: Batch) -> tuple[Numbers, Numbers, Numbers]:
    """Return each term's first neighbours, and how often its most repeated pair of words occurs, up to 4."""
    codes, goes_on = _common_codes(batch), _goes_on(batch)
    first = np.unique(batch.words, return_index=True)[1]
    _, pair, repeats = np.unique(batch.words << 32 | np.roll(batch.words, -1), return_inverse=True, return_counts=True)
    repeated, most = np.minimum(repeats[pair], 4) * goes_on, np.zeros(len(first), np.int64)
    np.maximum.at(most, batch.words, np.maximum(repeated, np.roll(repeated, 1)))
    return np.roll(np.where(goes_on, codes, 1), 1)[first], np.where(goes_on, np.roll(codes, -1), 1)[first], most


def _common_codes(batch: Batch) -> Numbers:
    return np.where(batch.terms.rarity < COMMON, batch.terms.code, 0)[batch.words]


def _goes_on(batch: Batch) -> Numbers:
    """Tell for each word whether its sentence has another."""
    goes_on = np.ones(len(batch.words), bool)
    goes_on[batch.lengths.cumsum() - 1] = False
    return goes_on


def wording_cells(batch: Batch) -> Cells:
    """Return the features of each sentence: its common words, their pairs, and how it opens."""
    codes = _common_codes(batch)
    rows = np.repeat(np.arange(len(batch.lengths)), batch.lengths)
    opening, sentences = batch.lengths.cumsum() - batch.lengths, np.arange(len(batch.lengths))
    following = np.where(_goes_on(batch), np.roll(codes, -1), 1)
    keys = [_hashed(0, codes), _hashed(1, codes, following), _hashed(2, codes[opening])]
    keys.append(_hashed(3, codes[opening], following[opening]))
    share = 2 / np.sqrt(batch.lengths[rows])
    values = np.concatenate([share, share, np.ones(2 * len(opening))])
    return Cells(np.concatenate([rows, rows, sentences, sentences]), np.concatenate(keys), values, batch.document)


def fit_weights(
    cells: Cells, targets: Numbers, folds: Numbers, *, penalty: float, odds: bool = False
) -> tuple[Weights, Numbers]:
    """Return the fitted model, and each row's score by a model that never saw its document's fold.

    With `odds` the targets are chances and the scores their log odds. The model is the mean of the folds' models.
    """
    keys, columns = np.unique(cells.keys, return_inverse=True)
    spread = np.bincount(np.unique(columns << 32 | cells.document[cells.rows]) >> 32)
    kept = spread >= min(FEWEST_DOCUMENTS, spread.max())
    matrix = sparse.csr_array((cells.values, (cells.rows, columns)), shape=(len(targets), len(keys)))[:, kept]
    unseen, fold = np.zeros(len(targets)), folds[cells.document]
    fitted = []
    for number in np.unique(fold):
        fitted.append(_solve(matrix[fold != number], targets[fold != number], penalty, odds))
        unseen[fold == number] = matrix[fold == number] @ fitted[-1]
    return Weights(keys[kept], np.mean(fitted, axis=0)), unseen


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


def _hashed(kind: int, *parts: Numbers) -> Numbers:
    key = np.int64(kind + 1)
    for part in parts:
        key = (key * 1_000_003 + part) % (2**40 - 87)
    return np.asarray(key)
