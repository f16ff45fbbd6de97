"""When a topic of a new build is one that a map has, or had until a person took it away."""

from collections.abc import Iterable

from conspectus.maps.editing.corrections import corrections_of
from conspectus.maps.editing.sheet import name_key
from conspectus.topics import MapData, Topic

SAME_DOCUMENTS = 0.75  # By Jaccard overlap.


def twin(topic: Topic, others: Iterable[Topic], overlap: float = SAME_DOCUMENTS) -> Topic | None:
    """Return the one of the others with the topic's id, or else its name, or else much the same documents."""
    own, key = set(topic.documents), name_key(topic.name)

    def likeness(other: Topic) -> float:
        shared = len(own.intersection(other.documents))
        jaccard = shared / max(len(own) + len(other.documents) - shared, 1)
        return 4 * (other.id == topic.id) + 2 * (name_key(other.name) == key) + jaccard

    best = max(others, key=likeness, default=None)
    return best if best and likeness(best) >= overlap else None


def retired(topic_map: MapData) -> list[Topic]:
    """Return the topics that were removed or merged away, as they were then."""
    gone = (one for one in corrections_of(topic_map) if one.get("kind") in ("remove", "merge"))
    return [Topic(str(one.get("topic")), str(one.get("was")), tuple(one.get("documents", ()))) for one in gone]
