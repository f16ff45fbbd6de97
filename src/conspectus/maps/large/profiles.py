"""What is kept of each document once its analysis is dropped: about 2 kB."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from conspectus.text.analysis import Analysis
from conspectus.text.space import Space
from conspectus.text.tokens import tokenize
from conspectus.text.variants import phrase_key

Rows = NDArray[np.int64]
HASHES = 2**31 - 1


@dataclass(frozen=True)
class Profiles:
    """A row for each document. `phrases` counts its mentions, a title's twice, in a column for each key's hash."""

    space: Space
    phrases: sparse.csr_array
    languages: list[str]

    @classmethod
    def of(cls, analyses: Sequence[Analysis]) -> "Profiles":
        """Return the profiles of some documents."""
        tallies = [_mentions(analysis) for analysis in analyses]
        counts = np.array([count for tally in tallies for count in tally.values()]).clip(max=255).astype(np.uint8)
        columns = hashes(key for tally in tallies for key in tally)
        ends = np.cumsum([0, *map(len, tallies)], dtype=np.int32)
        phrases = sparse.csr_array((counts, columns, ends), shape=(len(analyses), HASHES))
        return cls(Space.of(analyses), phrases, [analysis.language for analysis in analyses])

    @classmethod
    def joined(cls, batches: Iterable["Profiles"]) -> "Profiles":
        """Return the rows of some batches, in order. Each batch's own list of stems is let go as it comes."""
        columns: dict[str, int] = {}
        meanings, counts, phrases, languages = [], [], [], []
        for batch in batches:
            places = np.array([columns.setdefault(stem, len(columns)) for stem in batch.space.columns], np.int32)
            counts.append(_moved(batch.space.counts, places[batch.space.counts.indices], HASHES))
            meanings.append(batch.space.meaning)
            phrases.append(batch.phrases)
            languages += batch.languages
        stems = sparse.vstack(counts, "csr")
        space = Space(np.concatenate(meanings), _moved(stems, stems.indices, len(columns)), columns)
        return cls(space, sparse.vstack(phrases, "csr"), languages)

    def __len__(self) -> int:
        return len(self.space)

    def take(self, rows: Rows) -> "Profiles":
        """Return some of the rows, with only the stems that they have."""
        counts = self.space.counts[rows]
        used, places = np.unique(counts.indices, return_inverse=True)
        columns = {self.space.stems[column]: place for place, column in enumerate(used.tolist())}
        space = Space(self.space.meaning[rows], _moved(counts, places, len(used)), columns)
        return Profiles(space, self.phrases[rows], [self.languages[row] for row in rows.tolist()])

    def counts(self, keys: Sequence[str]) -> sparse.csr_array:
        """Return a row for each phrase key, with each document's mentions."""
        wanted, rows = np.unique(hashes(keys), return_inverse=True)
        found = np.flatnonzero(np.isin(self.phrases.indices, wanted, kind="sort" if len(wanted) > 9 else None))
        places = np.searchsorted(wanted, self.phrases.indices[found])
        documents = np.searchsorted(self.phrases.indptr, found, "right") - 1
        counts = self.phrases.data[found].astype(np.int64)
        return sparse.csr_array((counts, (places, documents)), shape=(len(wanted), len(self)))[rows]

    def mentions(self, phrases: Iterable[str]) -> NDArray[np.int64]:
        """Count each document's mentions of the phrases, however inflected."""
        keys = {phrase_key(tokenize(phrase)[0], language) for phrase in phrases for language in set(self.languages)}
        return np.asarray(self.counts(sorted(keys)).sum(axis=0))


def hashes(keys: Iterable[str]) -> NDArray[np.int32]:
    """Return each key's column, which is the same in every process."""
    return np.array([zlib.crc32(key.encode(errors="replace")) % HASHES for key in keys], np.int32)


def _mentions(analysis: Analysis) -> Counter[str]:
    titled = [mention.key for mention in analysis.mentions if mention.start < analysis.title_stop]
    return Counter([mention.key for mention in analysis.mentions] + titled)


def _moved(matrix: sparse.csr_array, columns: NDArray[np.integer], width: int) -> sparse.csr_array:
    """Return the matrix with its entries in other columns."""
    parts = matrix.data, columns.astype(np.int32, copy=False), matrix.indptr.astype(np.int32, copy=False)
    return sparse.csr_array(parts, shape=(matrix.shape[0], width))
