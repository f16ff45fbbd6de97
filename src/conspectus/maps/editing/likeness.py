"""When a topic of a new build is one that a map has, or had until a person took it away."""

from collections.abc import Iterable

import numpy as np

from conspectus.maps.assembly import marked
from conspectus.maps.editing.record import corrections_of
from conspectus.maps.editing.sheet import name_key
from conspectus.maps.sameness import are_same, overlaps
from conspectus.topics import MapData, Topic


def twin(topic: Topic, others: Iterable[Topic]) -> Topic | None:
    """Return the one of the others with the topic's id, or else its name, or else much the same documents."""
    others, key = list(others), name_key(topic.name)
    own, rest = np.split(marked([one.documents for one in (topic, *others)]), [1])
    marks = [[other.id == topic.id, name_key(other.name) == key] for other in others]
    likeness = np.array(marks).reshape(-1, 2) @ [4, 2] + are_same(own, rest)[0] * overlaps(own, rest)[0]
    return others[likeness.argmax()] if likeness.any() else None


def retired(topic_map: MapData) -> list[Topic]:
    """Return the topics that were removed or merged away, as they were then."""
    gone = (one for one in corrections_of(topic_map) if one.get("kind") in ("remove", "merge"))
    return [Topic(str(one.get("topic")), str(one.get("was")), tuple(one.get("documents", ()))) for one in gone]
