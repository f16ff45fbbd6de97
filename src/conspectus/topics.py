"""A map as plain data, and its JSON form."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

from conspectus.documents import Collection
from conspectus.files import Seen

FORMAT = 1

Reason = Literal["mention", "likeness", "narrower", "person"]


class Membership(NamedTuple):
    """How likely a document is to be about a topic, from 0 to 1, and why it stands there."""

    score: float
    reason: Reason


@dataclass(frozen=True)
class Topic:
    """A named group of documents. `documents` include those of its narrower topics."""

    id: str
    name: str
    documents: tuple[str, ...]
    broader: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    uri: str | None = None
    confidence: float | None = None
    evidence: tuple[Any, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)
    memberships: Mapping[str, Membership] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        """Return the topic as it stands in a saved map."""
        return {
            "id": self.id,
            "name": self.name,
            "aliases": list(self.aliases),
            "uri": self.uri,
            "confidence": self.confidence,
            "broader": list(self.broader),
            "documents": list(self.documents),
            "memberships": {id_: one._asdict() for id_, one in self.memberships.items()},
            "evidence": list(self.evidence),
            **self.extra,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Topic":
        """Return a saved topic, with the keys that this version does not know in `extra`."""
        rest = dict(data)
        lists: dict[str, Any] = {
            key: tuple(rest.pop(key, ())) for key in ("documents", "broader", "aliases", "evidence")
        }
        plain = {key: rest.pop(key, None) for key in ("id", "name", "uri", "confidence")}
        memberships = {id_: Membership(**one) for id_, one in rest.pop("memberships", {}).items()}
        return cls(**plain, **lists, extra=rest, memberships=memberships)


@dataclass(frozen=True)
class MapData:
    """A collection with its topics, in the order that the slider reveals them."""

    title: str
    topics: tuple[Topic, ...]
    documents: Collection
    built_with: Mapping[str, Any] = field(default_factory=dict)
    extra: Mapping[str, Any] = field(default_factory=dict)
    seen: Seen | None = field(default=None, compare=False, repr=False)  # The file that it was read from.

    def to_json(self) -> dict[str, Any]:
        """Return the map as it is saved."""
        return {
            "format": FORMAT,
            "title": self.title,
            "built_with": dict(self.built_with),
            "topics": [topic.to_json() for topic in self.topics],
            "documents": [document.to_json() for document in self.documents],
            **({"input": self.documents.rows_to_json()} if self.documents.rows else {}),
            **self.extra,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Return a saved map, with the keys that this version does not know in `extra`."""
        rest = {key: value for key, value in data.items() if key != "format"}
        title = rest.pop("title", "")
        topics = tuple(map(Topic.from_json, rest.pop("topics")))
        documents = Collection.from_json(rest.pop("documents"), title, rest.pop("input", []))
        return cls(title, topics, documents, rest.pop("built_with", {}), rest)

    def topics_by_document(self) -> dict[str, list[Topic]]:
        """Return each document's topics by its id: the main topic first, then the others in the map's order.

        The main topic is the one whose id the document's field `main_topic` gives. Otherwise it is the most specific:
        of those with no narrower topic that holds the document too, the one with the fewest documents.
        """
        found: dict[str, list[Topic]] = {document.id: [] for document in self.documents}
        for topic in self.topics:
            for id_ in topic.documents:
                found[id_].append(topic)
        for document in self.documents:
            topics, stated = found[document.id], document.fields.get("main_topic")
            broader = {id_ for topic in topics for id_ in topic.broader}
            if topics:
                main = min(topics, key=lambda topic: (topic.id != stated, topic.id in broader, len(topic.documents)))
                topics.sort(key=lambda topic: topic is not main)
        return found

    def document_rows(self) -> list[dict[str, Any]]:
        """Return one row for each document, with the names of its main `topic` and of all its `topics`."""
        documents, topics = [document.to_json() for document in self.documents], self.topics_by_document()
        main, every = topic_columns(name for document in documents for name in document)
        for document in documents:
            names = [topic.name for topic in topics[document["id"]]]
            document |= {main: names[0] if names else None, every: names}
        return documents


def topic_columns(taken: Iterable[str]) -> tuple[str, str]:
    """Return the names of a table's two added columns: `topic` and `topics`, unless the input has such columns."""
    names, prefix = {name.lower() for name in taken}, ""
    while names & {f"{prefix}topic", f"{prefix}topics"}:
        prefix += "map_"
    return f"{prefix}topic", f"{prefix}topics"
