"""Experts: given the right answer, they say what each possible next topic is worth."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from conspectus.maps.graph import Members, TopicGraph
from conspectus.maps.scoring import f1_matrix, name_likeness
from conspectus.maps.selection import Selection

ALPHA = 0.2  # What Δmatch adds to the distance of two topics that are not the same one.
NAME_WORTH = 0.5
PLACING_WORTH = 0.3
DESCRIPTION_WORTH = 0.4
LENIENCE = 0.3  # A topic that matches a subject is forgiven much of what makes it hard to read.
JOINED = 0.65
SMALL_SHARE = 0.03
MOST_ROOTS = 7
MOST_LEVELS = 3


class Expert(Protocol):
    """`steps` is how long a map it can advise on."""

    graph: TopicGraph
    steps: int

    def values(self, selection: Selection) -> NDArray[np.float64]:
        """Return the worth of each open topic, from 0 to 1."""


class SequenceExpert:
    """The paper's expert (3.4.4): the best topic brings the map nearest to a labelled sequence, by Δmatch."""

    def __init__(self, graph: TopicGraph, sequence: Sequence[int]) -> None:
        self.graph, self.sequence, self.steps = graph, list(sequence), len(sequence)
        self.distances = (1 - graph.overlaps[:, self.sequence].astype(np.float64) + ALPHA) / (1 + ALPHA)
        self.distances[self.sequence, range(self.steps)] = 0

    def values(self, selection: Selection) -> NDArray[np.float64]:
        """The matching is greedy, so the next topic is left with just one of the labelled prefix to come near."""
        _, left = self.match(selection.chosen, len(selection.chosen) + 1)
        return np.asarray(1 - self.distances[selection.open, left[0]])

    def match(self, topics: Sequence[int], length: int) -> tuple[float, list[int]]:
        """Pair each topic with the nearest of the first `length` labelled. Return 1 - Δmatch, and the places left."""
        left, total = list(range(min(length, self.steps))), 0.0
        for topic in topics[: len(left)]:
            nearest = left.pop(int(self.distances[topic, left].argmin()))
            total += 1 - self.distances[topic, nearest]
        return total / min(length, self.steps), left


class SubjectExpert:
    """The best topic most improves the map's match with people's subjects, and keeps the map readable.

    Subjects say nothing of the finer topics inside them, nor of a map's shape. So a topic also earns a little for
    placing and describing documents, and loses for a poor heading or for crowding the top.
    """

    def __init__(self, graph: TopicGraph, subjects: Members, names: Sequence[str], steps: int) -> None:
        self.graph, self.steps = graph, steps
        self.weights = subjects.sum(axis=1) / max(subjects.sum(), 1)
        self.matches = f1_matrix(graph.covered, subjects) ** 2 * (1 + NAME_WORTH * name_likeness(graph.names, names))

    def values(self, selection: Selection) -> NDArray[np.float64]:
        reached = self.matches[selection.chosen].max(axis=0, initial=0)
        matching = np.maximum(self.matches[selection.open] - reached, 0) @ self.weights
        placing = selection.newly_placed / self.graph.covered.shape[1]
        readable = self._readability(selection)
        gains = (
            matching * readable**LENIENCE
            + (PLACING_WORTH * placing + DESCRIPTION_WORTH * selection.description_gain) * readable
        )
        return np.asarray(gains / max(gains.max(), 1e-9))

    def _readability(self, selection: Selection) -> NDArray[np.float64]:
        graph, rows = self.graph, selection.open
        traits, new = graph.traits, selection.newly_placed / graph.sizes[rows]
        true = np.maximum.reduce([traits["name_said"], traits["name_meant"] * 0.8, traits["distinctness"] * 0.8])
        named = (
            traits["name_quality"]
            * traits["name_fit_of_best"] ** 0.5
            * np.minimum(true / 0.65, 1)
            * np.where(traits["name_joined"], JOINED, 1)
        )
        named *= np.minimum(graph.sizes / (SMALL_SHARE * graph.covered.shape[1]), 1) ** 1.5
        crowding = np.clip(selection.roots.sum() + 3 - MOST_ROOTS, 0, 5) * np.clip(selection.roots_added, -1, 1)
        crowding = crowding * np.where(selection.roots_added > 0, 1 - new * traits["distinctness"][rows], 0.5)
        tangle = np.maximum(selection.height - MOST_LEVELS, 0) + np.maximum(selection.parents.sum(axis=1) - 1, 0)
        return np.asarray(named[rows] * 0.62 ** (crowding + tangle))
