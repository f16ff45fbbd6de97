"""Turning the selected candidates into a map's topics (Mirylenka 3.4.6)."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from conspectus.hierarchy import Links, chained, closure, reduction
from conspectus.maps.graph import Members, TopicGraph
from conspectus.topics import Topic


def connect(graph: TopicGraph, chosen: Sequence[int], count: int) -> tuple[Members, Links]:
    """Return the documents and links of the first `count` chosen topics.

    Documents are passed up among all the chosen, so that a shorter map is exactly the start of a longer one.
    """
    above = closure(graph.above[np.ix_(chosen, chosen)])
    members = graph.covered[list(chosen)] | chained(above, graph.covered[list(chosen)])
    return members[:count], reduction(above[:count, :count])


def prefix(topics: Sequence[Topic], count: int) -> tuple[Topic, ...]:
    """Return a map's first topics, linked as the whole map implies."""
    above = closure(np.array([[one.id in other.broader for other in topics] for one in topics]))
    return linked(topics[:count], reduction(above[:count, :count]))


def linked(topics: Sequence[Topic], links: Links) -> tuple[Topic, ...]:
    """Return the topics with the broader ones that the links give."""
    return tuple(
        replace(topic, broader=tuple(topics[row].id for row in np.flatnonzero(column).tolist()))
        for topic, column in zip(topics, links.T, strict=True)
    )


def topic_id(keys: Sequence[str]) -> str:
    """Return the id of the topic that the terms with these keys first named."""
    return "t" + hashlib.sha256(" ".join(keys).encode(errors="replace")).hexdigest()[:10]
