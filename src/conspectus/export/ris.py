"""RIS. A map's topics are keywords, which reference managers show as tags."""

import re
from collections.abc import Iterable

from conspectus.documents import Document
from conspectus.export import references
from conspectus.export.references import field, one_line
from conspectus.topics import MapData

FIELDS = {"T2": "journal", "VL": "volume", "IS": "issue", "PB": "publisher", "LA": "language"}
NOTES = {"PMID: ": "pmid", "arXiv:": "arxiv", "Cited By: ": "citations"}
NEW_PARAGRAPH = "\r\n\r\n      "


def render_documents(documents: Iterable[Document]) -> bytes:
    """Return a record for each document."""
    return "".join(map(_record, documents)).encode(errors="replace")


def render_map(topic_map: MapData) -> bytes:
    """Return a record for each document, with its topics among the keywords."""
    return render_documents(references.with_topics(topic_map))


def _record(document: Document) -> str:
    pages = re.split(r"(?<=\w) ?[-–]+ ?(?=\w)", field(document, "pages"), maxsplit=1)
    lines = [
        ("TY", references.types(document)[0]),
        ("ID", one_line(document.id)),
        ("TI", one_line(document.title)),
        *(("AU", one_line(author)) for author in document.authors),
        ("PY", str(document.year or "")),
        *((tag, field(document, name)) for tag, name in FIELDS.items()),
        *zip(("SP", "EP"), pages, strict=False),
        ("AB", NEW_PARAGRAPH.join(references.paragraphs(document.text))),
        ("DO", one_line(document.doi or "")),
        ("UR", one_line(document.url or "")),
        *(("KW", keyword) for keyword in references.keywords(document)),
        *(("N1", label + value) for label, name in NOTES.items() if (value := field(document, name))),
    ]
    return "".join(f"{tag}  - {value}\r\n" for tag, value in lines if value) + "ER  - \r\n\r\n"
