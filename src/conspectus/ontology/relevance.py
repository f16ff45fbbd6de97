"""What tells whether a category belongs to a field (Mirylenka 4.3.1).

The shipped model sees only `FEATURES`, which compare a path's titles with the root and with each other and so mean
the same in any field. Answers also teach which words, and which branches, belong to this one.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from conspectus.ontology.titles import Title, Titles
from conspectus.text.vectors import Vectors, unit

CLOSENESS = ("title_to_root", "word_to_root", "title_to_field", "word_to_field")
SUMS = ("drift", "breaks", "strays", "new_strays", "bare_strays")
FEATURES = (
    *(f"{whose}_{name}" for whose in ("own", "parent", "mean", "least") for name in CLOSENESS),
    *SUMS, "depth", "parent_cosine", "parent_overlap", "words",
)  # fmt: skip
AT_HOME = 0.5  # A title with a word this close to the field has not strayed from it at all.


@dataclass(frozen=True, slots=True, eq=False)
class Path:
    """A way from the root to a category. `trail` is the sum of the vectors of its titles below the root."""

    title: Title
    above: "Path | None"
    depth: int
    features: NDArray[np.float32]
    trail: Vectors

    def names(self) -> tuple[str, ...]:
        """Return the categories on the way, the root first."""
        return (*(self.above.names() if self.above else ()), self.title.text)


class Field:
    """Describes paths below a root, each once. `levels` are the names one and two steps down, which show its words."""

    def __init__(self, root: str, levels: Sequence[Sequence[str]], titles: Titles) -> None:
        self.titles = titles
        titles.learn(name for level in levels for name in level)
        means = [unit(np.sum([titles[name].vector for name in level], axis=0)) for level in ([root], *levels) if level]
        self._poles = np.array([means[0], unit(np.sum(means, axis=0))]).T
        features = np.zeros(len(FEATURES), np.float32)
        features[:16] = np.tile(self._closeness(titles[root]), 4)
        self.root = Path(titles[root], None, 0, features, np.zeros_like(means[0]))
        self._paths: dict[tuple[Path, str], Path] = {}

    def extend(self, steps: Sequence[tuple[Path, str]]) -> list[Path]:
        """Return each path, continued to the named subcategory."""
        if new := [step for step in steps if step not in self._paths]:
            self.titles.learn(name for _, name in new)
            self._paths.update({(above, name): self._step(above, self.titles[name]) for above, name in new})
        return [self._paths[step] for step in steps]

    def _step(self, above: Path, title: Title) -> Path:
        own, depth = self._closeness(title), above.depth + 1
        parent, _, mean, least = above.features[:16].reshape(4, 4)
        cosine, overlap = float(title.vector @ above.title.vector), title.overlap(above.title)
        stray = min(max(1 - float(own[3]) / AT_HOME, 0), 1)
        # "Seasons" under "Periodic phenomena" leaves the field; "Shakira songs" under "Pop songs" only narrows it.
        new_stray = stray * (1 - title.share_of(above.title))
        sums = above.features[16:21] + np.array([1 - cosine, not overlap, stray, new_stray, new_stray * title.is_bare])
        path = [own, parent, mean + (own - mean) / depth, np.minimum(least, own), sums]
        features = np.concatenate([*path, [depth, cosine, overlap, math.log(len(title.words))]], dtype=np.float32)
        return Path(title, above, depth, features, above.trail + title.vector)

    def _closeness(self, title: Title) -> NDArray[np.float32]:
        return np.array([title.vector @ self._poles, (title.vectors @ self._poles).max(axis=0)]).T.ravel()
