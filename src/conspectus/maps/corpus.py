"""A collection's distinct texts in a fixed order, so that neither copies nor the input's order change its map."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from conspectus.documents import Document
from conspectus.text.analysis import Analysis, analyse_all

LARGE = 2_000  # Up to so many distinct texts, a map compares each pair. Past it, topics come from a sample.


@dataclass(frozen=True)
class Corpus:
    """An analysis of each text, and the ids of the documents that have it. Any prefix is a fair sample."""

    analyses: list[Analysis]
    ids: list[list[str]]

    @classmethod
    def of(cls, documents: Iterable[Document], language: str | None = None) -> "Corpus":
        """Return the corpus of some documents."""
        ordered = distinct(documents)
        analyses = analyse_all([same[0] for same in ordered], language)
        return cls(analyses, [[document.id for document in same] for same in ordered])

    def __len__(self) -> int:
        return len(self.analyses)

    def ids_of(self, members: NDArray[np.bool_]) -> tuple[str, ...]:
        """Return the ids of the documents whose texts are marked."""
        return tuple(sorted(id_ for position in np.flatnonzero(members) for id_ in self.ids[position]))

    def marks(self, ids: Iterable[str]) -> NDArray[np.bool_]:
        """Mark the texts of some documents."""
        wanted = set(ids)
        return np.array([not wanted.isdisjoint(own) for own in self.ids], bool)


def distinct(documents: Iterable[Document]) -> list[list[Document]]:
    """Return the documents that have each text, in a corpus's order."""
    copies: dict[bytes, list[Document]] = {}
    for document in sorted(documents, key=lambda document: document.id):
        content = f"{document.title}\n{document.text}".encode(errors="replace")
        copies.setdefault(hashlib.sha256(content).digest(), []).append(document)
    return [copies[digest] for digest in sorted(copies)]
