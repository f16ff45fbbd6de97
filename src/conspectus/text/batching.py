"""Cutting any number of documents into batches for workers. The cuts depend on the documents alone."""

from collections.abc import Iterable, Iterator

from conspectus.documents import Document

CHARACTERS_AT_ONCE = 250_000  # Under a second's work.
CHARACTERS_A_SECOND = 300_000
OVERHEAD = 200  # What a document costs by itself, in characters.


def batches(documents: Iterable[Document], most: int = CHARACTERS_AT_ONCE) -> Iterator[list[Document]]:
    """Yield the documents in order, about `most` characters at a time."""
    batch: list[Document] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += _size(document)
        if size >= most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def seconds(documents: Iterable[Document]) -> float:
    """Return a guess at the time that one core takes to analyse and describe the documents."""
    return sum(map(_size, documents)) / CHARACTERS_A_SECOND


def _size(document: Document) -> int:
    return len(document.title) + len(document.text) + OVERHEAD
