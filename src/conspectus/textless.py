"""Taking the documents' texts out of a map, wherever they stand, so that the map may be published."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from conspectus.documents import Collection, Document, Row

# Columns and fields that hold running text, whichever of them was read as the document's text.
TEXT_NAME = re.compile(
    r"abstract|full.?text|snippet|excerpt|^(text|body|contents?|description|sentences?|ab|n2)( \(.*\))?$", re.I
)
SUMMARY_NAME = re.compile(r"^(summary|summaries)$")
# A string of this many words that stands in a text is a quotation; a shorter one is a name or a keyphrase.
QUOTATION_WORDS = 8


def collection(given: Collection) -> Collection:
    """Return the collection without any text, in its documents or in its rows."""
    by_id: dict[str | None, Document] = {document.id: document for document in given}
    rows = tuple(_row(row, by_id.get(row.document, Document(""))) for row in given.rows)
    return replace(given, documents=tuple(map(_document, given)), rows=rows)


def extra(value: Any, documents: Collection) -> Any:
    """Return what a topic or a map carries, without summaries, sentences and quotations from the documents."""
    whole_texts = {one.text for one in documents if one.text not in ("", one.title, one.id)}

    def is_text(string: str) -> bool:
        if string.count(" ") < QUOTATION_WORDS - 1:  # Inner maps hold many ids, which must not each cost a search.
            return string in whole_texts
        return any(_quotes(string, document) for document in documents)

    return _pruned(value, is_text)


def _document(document: Document) -> Document:
    fields = _pruned(document.fields, lambda string: _quotes(string, document))
    if "keyphrases" in document.fields:  # A one-liner can be its own keyphrase, and that is no cause to lose it.
        fields["keyphrases"] = document.fields["keyphrases"]
    return replace(document, text="", fields=fields)


def _row(row: Row, document: Document) -> Row:
    def cell(name: str, value: Any) -> Any:
        if name in row.text_columns or TEXT_NAME.search(name):
            return ""
        kept = _pruned([value], lambda string: _quotes(string, document))
        return kept[0] if kept else ""

    return replace(row, cells={name: cell(name, value) for name, value in row.cells.items()})


def _pruned(value: Any, is_text: Callable[[str], bool]) -> Any:
    def stays(item: Any) -> bool:
        return not (isinstance(item, str) and is_text(item))

    if isinstance(value, Mapping):
        is_phrase = value.keys() & {"score", "confidence", "kind"}  # Keyphrases, names and evidence have a "text".
        return {
            name: _pruned(item, is_text)
            for name, item in value.items()
            if stays(item) and (is_phrase or not (TEXT_NAME.search(name) or SUMMARY_NAME.search(name)))
        }
    if isinstance(value, list | tuple):
        return type(value)(_pruned(item, is_text) for item in value if stays(item))
    return value


def _quotes(string: str, document: Document) -> bool:
    """Tell whether the string is a passage of the document's text, or holds that text."""
    if string.count(" ") < QUOTATION_WORDS - 1:
        return bool(string) and string == document.text and string not in (document.title, document.id)
    if string.strip() == document.title or not document.text:
        return False
    return string.strip() in document.text or (
        len(document.text.split()) >= QUOTATION_WORDS and document.text in string
    )
