"""Documents and collections, as plain data."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from conspectus.report import Report

OWN_KEYS = ("id", "title", "text", "authors", "year", "doi", "url")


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
        own = {key: data[key] for key in OWN_KEYS if data.get(key) is not None}
        own["authors"] = tuple(own.get("authors", ()))
        return cls(**own, fields={key: value for key, value in data.items() if key not in OWN_KEYS})


@dataclass(frozen=True, slots=True)
class Row:
    """An input record as it was given, with the id of the document that it became, if any."""

    document: str | None
    cells: Mapping[str, Any]
    text_columns: tuple[str, ...] = ("text",)


@dataclass(frozen=True)
class Collection:
    """The documents to be mapped, in the order of the input, each with an id of its own.

    `rows` and `report` tell what the input held. Change a collection with `dataclasses.replace`, so that they stay.
    """

    documents: tuple[Document, ...]
    title: str = ""
    rows: tuple[Row, ...] = field(default=(), compare=False)
    report: Report | None = field(default=None, compare=False)

    def __iter__(self) -> Iterator[Document]:
        return iter(self.documents)

    def __len__(self) -> int:
        return len(self.documents)

    def __getitem__(self, position: int) -> Document:
        return self.documents[position]

    def __repr__(self) -> str:
        return f"<Collection {self.title!r} of {len(self):,} documents>"

    def input_rows(self) -> list[Row]:
        """Return the input's rows in order; a document that came from none stands for its own."""
        ids, covered = {document.id for document in self}, {row.document for row in self.rows}
        kept = [row for row in self.rows if row.document is None or row.document in ids]
        return kept + [Row(document.id, document.to_json()) for document in self if document.id not in covered]

    def rows_to_json(self) -> list[dict[str, Any]]:
        """Return the rows as tables, which hold only the cells that the documents do not already give."""
        documents: dict[str | None, dict[str, Any]] = {document.id: document.to_json() for document in self}

        def short(row: Row) -> list[Any]:
            implied = _implied_cells(list(row.cells), row.text_columns, documents.get(row.document, {}))
            return [row.document, {name: cell for name, cell in row.cells.items() if not _same(cell, implied[name])}]

        tables = groupby(self.input_rows(), lambda row: (list(row.cells), list(row.text_columns)))
        return [
            {"columns": columns, "text_columns": text_columns, "rows": [short(row) for row in rows]}
            for (columns, text_columns), rows in tables
        ]

    @classmethod
    def from_json(cls, documents: list[Any], title: str, tables: list[Any]) -> "Collection":
        """Return the collection of saved documents, with the rows that `rows_to_json` wrote."""
        by_id = {document["id"]: document for document in documents}
        rows = []
        for table in tables:
            columns, text_columns = table["columns"], tuple(table["text_columns"])
            for id_, cells in table["rows"]:
                rows.append(Row(id_, _implied_cells(columns, text_columns, by_id.get(id_, {})) | cells, text_columns))
        return cls(tuple(map(Document.from_json, documents)), title, tuple(rows))


def _implied_cells(columns: list[str], text_columns: tuple[str, ...], document: Mapping[str, Any]) -> dict[str, Any]:
    cells = {name: document.get(name, document.get(name.lower(), "")) for name in columns}
    return cells | {name: document.get("text", "") for name in text_columns if name in cells}


def _same(one: Any, other: Any) -> bool:
    return type(one) is type(other) and bool(one == other)  # Python holds 1, 1.0 and True equal; a table does not.
