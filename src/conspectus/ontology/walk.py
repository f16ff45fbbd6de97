"""Walking down from the root, and on from each category that is kept (Mirylenka 4.3.1, 5.3.1)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from conspectus import progress
from conspectus.learning.linear import Floats, Linear
from conspectus.ontology.categories import Categories
from conspectus.ontology.model import Relevance
from conspectus.ontology.relevance import FEATURES, Field, Path
from conspectus.ontology.titles import Titles

DEEPEST = 9  # The paper needed 7 levels for Computing and 9 for Music.
MOST_CATEGORIES = 50_000
# How far answers may move the weights of the features, of a title's words, and of the words on the way to it.
FEATURE_SCALE, TITLE_SCALE, TRAIL_SCALE = 0.35, 3.0, 1.4


@dataclass
class Walk:
    """The categories that were met below the root, level by level and the likeliest first, and those that were kept."""

    walker: "Walker"
    paths: list[Path] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)
    odds: Floats = field(default_factory=lambda: np.zeros(0))
    taken: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(0, bool))

    def state(self, place: int) -> tuple[NDArray[np.float32], float]:
        """Return what answers may learn from at one category, and the shipped model's log odds of it."""
        rows, odds = self.walker.describe([self.paths[place]])
        return rows[0], float(odds[0])

    def kept(self) -> set[str]:
        """Return the names of the field's categories."""
        return {self.walker.root, *(self.actions[place] for place in np.flatnonzero(self.taken))}


class Walker:
    """Walks one field as often as it is asked to, reading and describing each category once."""

    def __init__(
        self,
        categories: Categories,
        root: str,
        model: Relevance,
        *,
        deepest: int = DEEPEST,
        most: int = MOST_CATEGORIES,
    ) -> None:
        self.categories, self.root, self.model, self.deepest, self.most = categories, root, model, deepest, most
        first = categories.read([root], members=True)[0].children
        second = sorted({name for category in categories.read(first, members=True) for name in category.children})
        self.field = Field(root, [first, second], Titles())

    def __call__(self, offset: Linear | None, answers: Mapping[str, bool]) -> Walk:
        """Return the walk of the model plus an offset. A "yes" that it misses is kept with the way that leads to it."""
        walk = self._walk(offset, answers, [])
        barred, forced, adopted = {name for name, yes in answers.items() if not yes}, dict(answers), list[str]()
        while missed := sorted(answers.keys() - barred - (kept := walk.kept())):
            bridges = {name: self.categories.bridge(name, kept, barred, DEEPEST) or [] for name in missed}
            if ways := {step for bridge in bridges.values() for step in bridge} - forced.keys():
                forced |= dict.fromkeys(ways, True)
            else:  # Every way down to these is barred, so they go directly under the root.
                adopted += [name for name in missed if not set(self.categories[name].parents) & {*missed}] or missed
            walk = self._walk(offset, forced, adopted)
        return walk

    def describe(self, paths: Sequence[Path]) -> tuple[NDArray[np.float32], Floats]:
        """Return the rows that an offset scores, and the model's log odds."""
        features = np.array([path.features for path in paths]).reshape(-1, len(FEATURES))
        columns = [
            (features - self.model.means) / self.model.spreads * FEATURE_SCALE,
            np.array([path.title.vector for path in paths]) * TITLE_SCALE,
            np.array([path.trail for path in paths]) * TRAIL_SCALE,
        ]
        return np.hstack(columns, dtype=np.float32), self.model.odds.score(features)

    def _walk(self, offset: Linear | None, forced: Mapping[str, bool], adopted: Sequence[str]) -> Walk:
        walk, level, met = Walk(self), [self.field.root], {self.root}
        while steps := self._steps(level, met, adopted):
            progress.report(f"Walking down from {self.root}, level {level[0].depth + 1}")
            room = self.most - 1 - int(walk.taken.sum()) if level[0].depth < self.deepest else 0
            if not (paths := self.field.extend([step for step in steps if room > 0 or forced.get(step[1])])):
                break
            rows, odds = self.describe(paths)
            odds = odds + offset.score(rows) if offset else odds
            order = np.argsort(-odds, kind="stable")
            paths, odds = [paths[n] for n in order], odds[order]
            names = [path.title.text for path in paths]
            taken = [
                forced.get(name, likely and n < room)
                for n, (name, likely) in enumerate(zip(names, odds > 0, strict=True))
            ]
            walk.paths += paths
            walk.actions += names
            walk.odds, walk.taken = np.append(walk.odds, odds), np.append(walk.taken, taken)
            met.update(names)
            level = [path for path, is_kept in zip(paths, taken, strict=True) if is_kept]
        return walk

    def _steps(self, level: list[Path], met: set[str], adopted: Sequence[str]) -> list[tuple[Path, str]]:
        """Return each new subcategory under the first of its parents in the level, which is the likeliest."""
        steps = dict.fromkeys((name for name in adopted if name not in met), self.field.root)
        for path, category in zip(
            level, self.categories.read([p.title.text for p in level], members=True), strict=True
        ):
            for child in category.children:
                if child not in met:
                    steps.setdefault(child, path)
        return [(path, name) for name, path in steps.items()]
