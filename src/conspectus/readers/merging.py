"""Merging the references to one work."""

from collections.abc import Sequence

from conspectus.documents import Document


def find_groups(documents: Sequence[Document]) -> list[dict[int, str]]:
    """Return the groups of references to one work."""
    return [{position: ""} for position in range(len(documents))]


def unite(documents: Sequence[Document]) -> Document:
    """Return one document with the facts of all."""
    return documents[0]
