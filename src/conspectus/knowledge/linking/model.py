"""The linker's learned part: one forest chooses among a phrase's senses, and one says whether to link it at all."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conspectus.knowledge.linking.context import Columns
from conspectus.learning.storage import load_model
from conspectus.learning.trees import Forest

KIND = "linker"


@dataclass(frozen=True)
class Model:
    """The forests for one kind of knowledge, which both read `columns`."""

    columns: list[str]
    chooser: Forest
    pruner: Forest

    def judge(
        self, features: Columns, use: NDArray[np.int64]
    ) -> tuple[NDArray[np.int64], NDArray[np.float64], NDArray[np.float64]]:
        """Return for each use its best row, the chance that this is the right sense, and the chance of a link."""
        rows = np.column_stack([features[name] for name in self.columns])
        best, sure = best_rows(chance(self.chooser.score(rows)), use)
        return best, sure, sure * chance(self.pruner.score(rows[best]))

    def to_json(self) -> dict[str, Any]:
        """Return the model as plain data."""
        return {"columns": self.columns, "chooser": self.chooser.to_json(), "pruner": self.pruner.to_json()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Model":
        """Return a stored model."""
        return cls(data["columns"], Forest.from_json(data["chooser"]), Forest.from_json(data["pruner"]))


@cache
def shipped(counts_links: bool) -> Model:
    """Return the model for a knowledge that has link counts, or for one that has only names."""
    return load_model(None, KIND, lambda content: Model.from_json(content["counts" if counts_links else "names"]))


def best_rows(scores: NDArray[np.float64], use: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Return the row of each use that scores highest, and its score."""
    best = np.lexsort((-scores, use))[np.flatnonzero(np.diff(use, prepend=-1))]
    return best, scores[best]


def chance(log_odds: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return log odds as probabilities."""
    return np.asarray(1 / (1 + np.exp(-log_odds)), np.float64)
