"""A collection as it has been read, in a fixed order, so that the input's order does not change its map."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from conspectus.data.documents import Document
from conspectus.maps.describing import Description
from conspectus.maps.profiles import Profiles
from conspectus.text.analysis import Analysis


@dataclass(frozen=True)
class Corpus:
    """A row for each document; copies of a text share one analysis. The analyses may be those of the first few."""

    ids: list[str]
    analyses: list[Analysis]
    profiles: Profiles
    descriptions: list[Description]

    @classmethod
    def joined(cls, parts: Iterable["Corpus"]) -> "Corpus":
        """Return the rows of some corpora, in order."""
        ids, analyses, descriptions = list[str](), list[Analysis](), list[Description]()

        def profiles(part: Corpus) -> Profiles:
            ids.extend(part.ids)
            analyses.extend(part.analyses)
            descriptions.extend(one.shared() for one in part.descriptions)
            return part.profiles

        return cls(ids, analyses, Profiles.joined(map(profiles, parts)), descriptions)

    def __len__(self) -> int:
        return len(self.ids)

    def marks(self, ids: Iterable[str]) -> NDArray[np.bool_]:
        """Mark some documents."""
        wanted = set(ids)
        return np.array([id_ in wanted for id_ in self.ids], bool)


def ordered(documents: Iterable[Document]) -> list[Document]:
    """Return the documents in an order that their texts decide, and of which any start is a fair sample."""
    copies, lots = Counter[tuple[str, str]](), {}
    for one in sorted(documents, key=lambda document: document.id):
        content = f"{one.title}\n{one.text}" + f"\n{copies[one.title, one.text] or ''}".rstrip()
        copies[one.title, one.text] += 1
        lots[hashlib.sha256(content.encode(errors="replace")).digest(), one.id] = one
    return [lots[lot] for lot in sorted(lots)]
