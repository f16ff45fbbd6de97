"""What RIS and BibTeX both write of a document."""

import re
from collections.abc import Iterator
from dataclasses import replace

from conspectus.documents import Document
from conspectus.export.csv_table import cell_text
from conspectus.readers.cleaning import split_keywords
from conspectus.readers.references.kinds import export_types
from conspectus.topics import MapData

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ufeff]")


def with_topics(topic_map: MapData) -> Iterator[Document]:
    """Yield the documents with their topics' names after their own keywords."""
    topics = topic_map.topics_by_document()
    for document in topic_map.documents:
        terms = [*keywords(document), *(topic.name for topic in topics[document.id])]
        yield replace(document, fields={**document.fields, "keywords": terms})


def keywords(document: Document) -> list[str]:
    """Return a document's keywords, each once."""
    given = document.fields.get("keywords")
    terms = map(cell_text, given) if isinstance(given, list | tuple) else split_keywords(cell_text(given))
    return list(dict.fromkeys(filter(None, map(one_line, terms))))


def field(document: Document, name: str) -> str:
    """Return one of a document's other fields, on one line."""
    return one_line(cell_text(document.fields.get(name)))


def types(document: Document) -> tuple[str, str]:
    """Return the document's type in RIS and in BibTeX."""
    return export_types(field(document, "type"), has_journal=bool(field(document, "journal")))


def paragraphs(text: str) -> list[str]:
    """Return a text's paragraphs, each on one line."""
    return list(filter(None, map(one_line, re.split(r"\n\s*\n", text))))


def one_line(text: str) -> str:
    """Return the text with single spaces, so that no part of it can pass for a tag or an entry."""
    return " ".join(CONTROL.sub(" ", text).split())
