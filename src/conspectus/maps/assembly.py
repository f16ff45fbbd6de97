"""Turning the selected candidates into a map's topics (Mirylenka 3.4.6)."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from conspectus.hierarchy import Links, chained, closure, reduction
from conspectus.labels.facts import Facts
from conspectus.labels.kinds import kinds_of
from conspectus.labels.terms import Term
from conspectus.maps.graph import Members
from conspectus.text.encoders import Encoder
from conspectus.topics import Topic


def named(terms: Sequence[Term], encoder: Encoder, language: str, credit: str = "") -> list[Topic]:
    """Return an empty topic for each term, with its names, its kind and its concept. `credit` is a pack's."""
    topics, facts = [], Facts([term.spelling.heading for term in terms], encoder, language)
    for term, kind in zip(terms, kinds_of(facts, terms), strict=True):
        (name, _, aliases, includes), concept = term.spelling, term.concept
        told = {"definition": concept.definition, "credit": credit if term.linked else concept.credit} if concept else {}
        extra = {key: value for key, value in {**told, "includes": list(includes)}.items() if value}
        topics.append(Topic(topic_id([term.key]), name, (), (), aliases, concept and concept.uri, extra=extra, kind=kind))
    return topics


def connect(own: Members, above: Links, settled: int, firm: Members | None = None) -> tuple[Members, Links]:
    """Return some topics' documents, with those of their narrower topics, and which are broader than which.

    A shorter map must be the start of a longer one. So documents are passed up among the first `settled` topics,
    however few are shown, and no later topic changes an earlier one. It goes below one only if that has all its
    `firm` documents, and then gives up any others that that one lacks.
    """
    members, links = own.copy(), np.zeros_like(above)
    links[:settled, :settled] = closure(above[:settled, :settled])
    members |= chained(links, own)
    for topic in range(settled, len(own)):
        lower = above[topic, :topic] | links[np.flatnonzero(above[topic, :topic]), :topic].any(axis=0)
        inherited = members[:topic][lower].any(axis=0)
        needed = inherited | own[topic] & (True if firm is None else firm[topic])
        upper = above[:topic, topic] & (members[:topic] >= needed).all(axis=1) & ~lower & needed.any()
        upper &= links[:topic, :topic][:, lower].all(axis=1)  # Or it would tie two earlier topics.
        members[topic] = (own[topic] | inherited) & members[:topic][upper].all(axis=0)
        links[topic, :topic], links[:topic, topic] = lower, upper | links[:topic, :topic][:, upper].any(axis=1)
    return members, links


def prefix(topics: Sequence[Topic], count: int) -> tuple[Topic, ...]:
    """Return a map's first topics, linked as the whole map implies."""
    return linked(topics[:count], links_of(topics)[:count, :count])


def links_of(topics: Sequence[Topic]) -> Links:
    """Return which topics are broader than which, by any chain of links."""
    return closure(np.array([[one.id in other.broader for other in topics] for one in topics]))


def linked(topics: Sequence[Topic], above: Links) -> tuple[Topic, ...]:
    """Return the topics, each with the nearest of those that are above it."""
    return tuple(
        replace(topic, broader=tuple(topics[row].id for row in np.flatnonzero(column).tolist()))
        for topic, column in zip(topics, reduction(above).T, strict=True)
    )


def topic_id(keys: Sequence[str]) -> str:
    """Return the id of the topic that the terms with these keys first named."""
    return "t" + hashlib.sha256(" ".join(keys).encode(errors="replace")).hexdigest()[:10]
