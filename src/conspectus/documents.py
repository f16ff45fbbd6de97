"""Documents and collections, as plain data."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Document:
    """A text or a title or both, with whatever else is known of it."""

    id: str
    title: str = ""
    text: str = ""
    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str | None = None
    url: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        """Return the document as one flat object, without the facts that are unknown."""
        known = {"authors": list(self.authors), "year": self.year, "doi": self.doi, "url": self.url}
        own = {"id": self.id, "title": self.title, "text": self.text} | {k: v for k, v in known.items() if v}
        return own | {key: value for key, value in self.fields.items() if key not in own}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Document":
        """Return the document that `to_json` wrote."""
        rest = dict(data)
        own = {key: rest.pop(key) for key in ("id", "title", "text", "year", "doi", "url") if key in rest}
        return cls(**own, authors=tuple(rest.pop("authors", ())), fields=rest)


@dataclass(frozen=True)
class Collection:
    """The documents to be mapped, in the order of the input, each with an id of its own."""

    documents: tuple[Document, ...]
    title: str = ""

    def __iter__(self) -> Iterator[Document]:
        return iter(self.documents)

    def __len__(self) -> int:
        return len(self.documents)

    def __getitem__(self, position: int) -> Document:
        return self.documents[position]
