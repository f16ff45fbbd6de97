"""What is kept of each document once its analysis is dropped: about 4 kB of an abstract."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import mode

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from conspectus.text.mentions import Mentions, Wording
from conspectus.text.space import Space
from conspectus.text.vectors import Vectors

Rows = NDArray[np.int64]
WIDEST = 2**31 - 1


@dataclass(frozen=True)
class Profiles:
    """A row for each document. `encoded` is compared with names, and `own`, if the user gave it, with documents."""

    encoded: Vectors
    own: Vectors | None
    space: Space
    wordings: Sequence[Wording]

    @classmethod
    def joined(cls, batches: Iterable["Profiles"]) -> "Profiles":
        """Return the rows of some batches, in order. Each batch's own list of stems is let go as it comes."""
        columns: dict[str, int] = {}
        encoded, own, meanings, counts, wordings = [], [], [], [], list[Wording]()
        for batch in batches:
            places = np.array([columns.setdefault(stem, len(columns)) for stem in batch.space.columns], np.int32)
            counts.append(_moved(batch.space.counts, places[batch.space.counts.indices], WIDEST))
            encoded.append(batch.encoded)
            own += [] if batch.own is None else [batch.own]
            meanings.append(batch.space.meaning)
            wordings += batch.wordings
        stems = sparse.vstack(counts, "csr")
        space = Space(np.concatenate(meanings), _moved(stems, stems.indices, len(columns)), columns, batch.space.embed)
        return cls(np.concatenate(encoded), np.concatenate(own) if own else None, space, wordings)

    def __len__(self) -> int:
        return len(self.wordings)

    @property
    def vectors(self) -> Vectors:
        """The vectors by which documents are compared with each other."""
        return self.encoded if self.own is None else self.own

    @cached_property
    def language(self) -> str:
        """The language of most of the documents."""
        return mode(one.language for one in self.wordings)

    @cached_property
    def mentions(self) -> Mentions:
        """Where the documents mention any name."""
        return Mentions(self.wordings)

    def first_copies(self) -> Rows:
        """Return for each row the first that says the same."""
        firsts: dict[tuple[Wording, int], int] = {}
        keys = zip(self.wordings, (hash(row.tobytes()) for row in self.vectors), strict=True)
        return np.array([firsts.setdefault(key, row) for row, key in enumerate(keys)])

    def take(self, rows: Rows) -> "Profiles":
        """Return some of the rows, with only the stems that they have."""
        counts = self.space.counts[rows]
        used, places = np.unique(counts.indices, return_inverse=True)
        columns = {self.space.stems[column]: place for place, column in enumerate(used.tolist())}
        space = Space(self.space.meaning[rows], _moved(counts, places, len(used)), columns, self.space.embed)
        own = None if self.own is None else self.own[rows]
        return Profiles(self.encoded[rows], own, space, [self.wordings[row] for row in rows.tolist()])


def _moved(matrix: sparse.csr_array, columns: NDArray[np.integer], width: int) -> sparse.csr_array:
    """Return the matrix with its entries in other columns."""
    parts = matrix.data, columns.astype(np.int32, copy=False), matrix.indptr.astype(np.int32, copy=False)
    return sparse.csr_array(parts, shape=(matrix.shape[0], width))
