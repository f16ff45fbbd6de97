"""Is this candidate any good? Trees judge from its traits how well it will match a subject that people would see."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from conspectus.learning.storage import load_model
from conspectus.learning.trees import Forest

KIND = "promise"
LEAST = 0.005


@dataclass(frozen=True)
class Promise:
    """A forest, and the names of the traits that it reads."""

    traits: list[str]
    forest: Forest

    @staticmethod
    @cache
    def shipped() -> "Promise":
        """Return the model that comes with the package."""
        return load_model(None, KIND, lambda data: Promise(data["traits"], Forest.from_json(data["trees"])))

    def of(self, traits: Mapping[str, NDArray[np.float32]]) -> NDArray[np.float32]:
        """Return each candidate's expected match."""
        return self.forest.score(np.column_stack([traits[name] for name in self.traits])).clip(LEAST).astype(np.float32)
