"""A map as plain data, and its JSON form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from conspectus.documents import Collection, Document

FORMAT = 1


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
            "evidence": list(self.evidence),
            **self.extra,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Topic":
        """Return a saved topic, with the keys that this version does not know in `extra`."""
        rest = dict(data)
        lists = {key: tuple(rest.pop(key, ())) for key in ("documents", "broader", "aliases", "evidence")}
        plain = {key: rest.pop(key, None) for key in ("id", "name", "uri", "confidence")}
        return cls(**plain, **lists, extra=rest)


@dataclass(frozen=True)
class MapData:
    """A collection with its topics, in the order that the slider reveals them."""

    title: str
    topics: tuple[Topic, ...]
    documents: Collection
    built_with: Mapping[str, Any] = field(default_factory=dict)
    extra: Mapping[str, Any] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        """Return the map as it is saved."""
        return {
            "format": FORMAT,
            "title": self.title,
            "built_with": dict(self.built_with),
            "topics": [topic.to_json() for topic in self.topics],
            "documents": [document.to_json() for document in self.documents],
            **self.extra,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Return a saved map, with the keys that this version does not know in `extra`."""
        rest = {key: value for key, value in data.items() if key != "format"}
        title = rest.pop("title", "")
        topics = tuple(map(Topic.from_json, rest.pop("topics")))
        documents = Collection(tuple(map(Document.from_json, rest.pop("documents"))), title)
        return cls(title, topics, documents, rest.pop("built_with", {}), rest)
