"""What a person decided about single documents, and still holds."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from conspectus.maps.editing.record import Entry, path_of


class Decision(NamedTuple):
    """A document was put into a topic or taken out. If it was put into a topic inside that one, it `is_indirect`."""

    topic: str
    document: str
    is_in: bool
    is_indirect: bool = False


def decisions_in(log: Sequence[Entry], documents: Mapping[str, Container[str]]) -> list[Decision]:
    """Return the decisions that some topics' `documents` bear out, oldest first. A later one overruled the others."""
    found: list[Decision] = []
    for one in log:
        kind, path, topic, document = one.get("kind"), path_of(one), str(one.get("topic")), str(one.get("document"))
        if kind == "include" and path:
            found.append(Decision(path[0], document, True, is_indirect=True))
        elif kind in ("include", "exclude") and not path:
            found.append(Decision(topic, document, kind == "include"))
        elif kind == "merge" and not path:
            found = after_merging(found, topic, str(one.get("into")))
    return [one for one in found if one.topic in documents and (one.document in documents[one.topic]) == one.is_in]


def after_merging(decisions: Sequence[Decision], topic: str, into: str) -> list[Decision]:
    """Return the decisions with those on one topic as decisions on the topic that it has become part of."""
    return [one._replace(topic=into) if one.topic == topic else one for one in decisions]
