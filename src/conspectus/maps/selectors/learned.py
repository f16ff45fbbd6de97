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
from conspectus.maps.decisions import Decision, accepted, discarded
from conspectus.maps.features import features
from conspectus.maps.graph import TopicGraph
from conspectus.maps.selection import Selection

KIND = "maps"


@dataclass(frozen=True)
class LearnedSelector:
    """A ranker, and the names of the features that it reads.

    What a person has `taught` it is added to its scores, and their `decisions` overrule those.
    """

    names: list[str]
    ranker: Forest | Linear
    taught: "LearnedSelector | None" = None
    decisions: tuple[Decision, ...] = ()

    def scores(self, selection: Selection) -> NDArray[np.float64]:
        """Return the score of each topic that may come next."""
        own = self.ranker.score(features(selection, self.names))
        return own + self.taught.scores(selection) if self.taught else own

    def select(self, graph: TopicGraph, count: int) -> list[int]:
        """Return up to `count` topics."""
        selection, barred = accepted(graph, self.decisions)[0], discarded(graph, self.decisions)
        while len(selection.chosen) < count and (is_free := ~np.isin(selection.open, barred)).any():
            selection = selection.plus(int(selection.open[is_free][self.scores(selection)[is_free].argmax()]))
        return selection.chosen[:count]

    def save(self, path: PathLike) -> None:
        """Write the model file."""
        save_model(path, KIND, self._to_json())

    def _to_json(self) -> dict[str, Any]:
        form = "trees" if isinstance(self.ranker, Forest) else "linear"
        taught = {"taught": self.taught._to_json()} if self.taught else {}
        decisions = {"decisions": [one._asdict() for one in self.decisions]} if self.decisions else {}
        return {"features": self.names, form: self.ranker.to_json(), **taught, **decisions}

    @classmethod
    def load(cls, path: PathLike | None = None) -> "LearnedSelector":
        """Return the selector in a model file, or the shipped one."""
        return load_model(path, KIND, cls._from_json)

    @classmethod
    def _from_json(cls, data: Mapping[str, Any]) -> "LearnedSelector":
        ranker = Forest.from_json(data["trees"]) if "trees" in data else Linear.from_json(data["linear"])
        names = [str(name) for name in data["features"]]
        ranker.score(np.zeros((1, len(names))))  # Fails if the two do not belong together.
        decisions = tuple(map(Decision.from_json, data.get("decisions", ())))
        return cls(names, ranker, cls._from_json(data["taught"]) if "taught" in data else None, decisions)
