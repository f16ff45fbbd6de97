"""What tells whether a category belongs to a field (Mirylenka 4.3.1).

The shipped model sees only `FEATURES`. They compare a path's titles with the root and with each other, and count the
parents that lie outside the walk, and so mean the same in any field.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conspectus.knowledge import Category
from conspectus.ontology.titles import Title, Titles
from conspectus.text.vectors import Vectors, unit

CLOSENESS = ("title_to_root", "word_to_root", "title_to_field", "word_to_field")
STANDING = ("outside_share", "outside", "inside", "parents_depth", "others_to_field")
STRAYING = ("drift", "breaks", "strays", "new_strays", "bare_strays")
FEATURES = (
    *(f"{whose}_{name}" for whose in ("own", "parent", "mean", "least") for name in CLOSENESS),
    *(f"path_{name}" for name in STRAYING + STANDING),
    *STANDING, "depth", "parent_cosine", "parent_overlap", "words",
)  # fmt: skip
NEAR = slice(0, 4 * len(CLOSENESS))
SUMS = slice(NEAR.stop, NEAR.stop + len(STRAYING + STANDING))
AT_HOME = 0.5  # A title with a word this close to the field has not strayed from it at all.
NEUTRAL = 0.4  # A parent this close to the field speaks neither for its child nor against it.

Row = NDArray[np.float32]


@dataclass(frozen=True, slots=True, eq=False)
class Path:
    """A way from the root to a category. `trail` is the sum of the vectors of its titles below the root."""

    title: Title
    above: "Path | None"
    depth: int
    features: Row
    trail: Vectors

    def names(self) -> tuple[str, ...]:
        """Return the categories on the way, the root first."""
        return (*(self.above.names() if self.above else ()), self.title.text)


class Step(NamedTuple):
    """From a path down to a category, of whose `parents` the walk has met some, at `depths`."""

    above: Path
    name: str
    parents: tuple[str, ...]
    depths: tuple[int, ...]

    @classmethod
    def to(cls, name: str, parents: tuple[str, ...], above: Path, met: Mapping[str, int]) -> "Step":
        """Return the step, given the depth of each category that has been met."""
        return cls(above, name, parents, tuple([met[parent] for parent in parents if parent in met]))


class Field:
    """Describes paths below a root, each once. The categories one and two steps down show what is usual here."""

    def __init__(self, root: str, first: Sequence[Category], second: Sequence[Category]) -> None:
        self.titles, self._near, self._paths = Titles(), dict[str, Row](), dict[Step, Path]()
        levels = [[root], [category.name for category in first], [category.name for category in second]]
        self.titles.learn(name for level in levels for name in level)
        means = [unit(np.sum([self.titles[name].vector for name in level], axis=0)) for level in levels if level]
        self._poles = np.array([means[0], unit(np.sum(means, axis=0))]).T
        features = np.zeros(len(FEATURES), np.float32)
        features[NEAR] = np.tile(self._closeness(root), 4)
        self.root = Path(self.titles[root], None, 0, features, np.zeros_like(means[0]))
        # Wikis differ in how many parents they give a category, so those outside count against the usual number.
        met = {name for level in levels for name in level}
        outside = [_outside(len(own.parents), len(met.intersection(own.parents))) for own in second if own.parents]
        self._usual = np.mean(outside or [(0, 0)], axis=0)

    def extend(self, steps: Sequence[Step]) -> list[Path]:
        """Return the path that each step makes."""
        if new := [step for step in steps if step not in self._paths]:
            self.titles.learn(name for step in new for name in (step.name, *step.parents))
            self._paths.update({step: self._path(step) for step in new})
        return [self._paths[step] for step in steps]

    def _path(self, step: Step) -> Path:
        above, title, depth = step.above, self.titles[step.name], step.above.depth + 1
        own, standing = self._closeness(step.name), self._standing(step)
        parent, _, mean, least = above.features[NEAR].reshape(4, -1)
        cosine, overlap = float(title.vector @ above.title.vector), title.overlap(above.title)
        stray = min(max(1 - float(own[-1]) / AT_HOME, 0), 1)
        # "Seasons" under "Periodic phenomena" leaves the field; "Shakira songs" under "Pop songs" only narrows it.
        new_stray = stray * (1 - title.share_of(above.title))
        straying = [1 - cosine, not overlap, stray, new_stray, new_stray * title.is_bare]
        columns = [
            *(own, parent, mean + (own - mean) / depth, np.minimum(least, own)),
            above.features[SUMS] + np.array(straying + standing),
            [*standing, depth, cosine, overlap, math.log(len(title.words))],
        ]
        return Path(title, above, depth, np.concatenate(columns, dtype=np.float32), above.trail + title.vector)

    def _standing(self, step: Step) -> list[float]:
        """Return what a category's parents say of it: nothing, if they are unknown."""
        if not step.depths:
            return [0.0] * len(STANDING)
        others = [float(self._closeness(name)[-1]) for name in step.parents if name != step.above.title.text]
        return [
            *(_outside(len(step.parents), len(step.depths)) - self._usual),
            math.log(len(step.depths)),
            sum(step.depths) / len(step.depths) - step.above.depth,
            sum(others) / len(others) - NEUTRAL if others else 0,
        ]

    def _closeness(self, name: str) -> Row:
        if name not in self._near:
            title = self.titles[name]
            self._near[name] = np.array([title.vector @ self._poles, (title.vectors @ self._poles).max(0)]).T.ravel()
        return self._near[name]


def _outside(parents: int, met: int) -> tuple[float, float]:
    return 1 - met / parents, math.log(1 + parents - met)
