"""The trained selector: at each step it takes the topic that its ranker scores highest (Mirylenka 3.4.3)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conspectus.files import PathLike
from conspectus.learning.linear import Linear
from conspectus.learning.storage import load_model, save_model
from conspectus.learning.trees import Forest
from conspectus.maps.features import features
from conspectus.maps.graph import TopicGraph
from conspectus.maps.selection import Selection

KIND = "maps"


@dataclass(frozen=True)
class LearnedSelector:
    """A ranker, and the names of the features that it reads. What a person has `taught` it is added to its scores."""

    names: list[str]
    ranker: Forest | Linear
    taught: "LearnedSelector | None" = None

    def scores(self, selection: Selection) -> NDArray[np.float64]:
        """Return the score of each topic that may come next."""
        own = self.ranker.score(features(selection, self.names))
        return own + self.taught.scores(selection) if self.taught else own

    def select(self, graph: TopicGraph, count: int) -> list[int]:
        """Return up to `count` topics."""
        selection = Selection(graph)
        while len(selection.chosen) < count and len(selection.open):
            selection = selection.plus(int(selection.open[self.scores(selection).argmax()]))
        return selection.chosen

    def save(self, path: PathLike) -> None:
        """Write the model file."""
        save_model(path, KIND, self._to_json())

    def _to_json(self) -> dict[str, Any]:
        form = "trees" if isinstance(self.ranker, Forest) else "linear"
        taught = {"taught": self.taught._to_json()} if self.taught else {}
        return {"features": self.names, form: self.ranker.to_json(), **taught}

    @classmethod
    def load(cls, path: PathLike | None = None) -> "LearnedSelector":
        """Return the selector in a model file, or the shipped one."""
        return load_model(path, KIND, cls._from_json)

    @classmethod
    def _from_json(cls, data: Mapping[str, Any]) -> "LearnedSelector":
        ranker = Forest.from_json(data["trees"]) if "trees" in data else Linear.from_json(data["linear"])
        names = [str(name) for name in data["features"]]
        ranker.score(np.zeros((1, len(names))))  # Fails if the two do not belong together.
        return cls(names, ranker, cls._from_json(data["taught"]) if "taught" in data else None)
