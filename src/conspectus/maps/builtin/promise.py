"""Is this candidate any good? Trees judge from its traits how well it will match a subject that people would see."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from conspectus.learning.storage import SHIPPED, load_model
from conspectus.learning.trees import Forest

KIND = "promise"
MULTILINGUAL = "multilingual/promise.model"
LEAST = 0.005


@dataclass(frozen=True)
class Promise:
    """A forest, and the names of the traits that it reads."""

    traits: list[str]
    forest: Forest

    @staticmethod
    @cache
    def shipped(is_multilingual: bool = False) -> "Promise":
        """Return the model that comes with the package. The multilingual encoder's traits have one of their own."""
        path = SHIPPED / MULTILINGUAL if is_multilingual else None
        return load_model(path, KIND, lambda data: Promise(data["traits"], Forest.from_json(data["trees"])))

    def of(self, traits: Mapping[str, NDArray[np.float32]]) -> NDArray[np.float32]:
        """Return each candidate's expected match."""
        return self.forest.score(np.column_stack([traits[name] for name in self.traits])).clip(LEAST).astype(np.float32)
