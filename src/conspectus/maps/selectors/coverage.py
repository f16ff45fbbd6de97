"""The baseline GreedyCov (Mirylenka 3.5.1)."""

import numpy as np

from conspectus.maps.graph import TopicGraph


def select(graph: TopicGraph, count: int) -> list[int]:
    """Take the topic with the most documents of its own that none has yet; among equals, the largest."""
    chosen: list[int] = []
    left, free = np.ones(graph.direct.shape[1], bool), np.ones(len(graph), bool)
    while len(chosen) < count and free.any():
        gains = graph.numeric[0] @ left + graph.direct.sum(axis=1) / (len(left) + 1)
        chosen.append(int(np.where(free, gains, -1).argmax()))
        left &= ~graph.direct[chosen[-1]]
        free &= ~graph.rivals[chosen[-1]]
        free[chosen[-1]] = False
    return chosen
