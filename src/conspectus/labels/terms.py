"""The terms that may name a group: phrases of the collection, or concepts of some knowledge."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from conspectus.knowledge import Concept
from conspectus.text.space import Space, incidence
from conspectus.text.spelling import Words
from conspectus.text.vectors import Vectors, unit

SHORT_TEXT = 35  # Distinct stems. In a longer text, two words need have nothing to do with each other.


class Spelling(NamedTuple):
    """A term as a heading and within a sentence, its other names, those of its kinds, and those in other languages."""

    heading: str
    running: str
    aliases: tuple[str, ...] = ()
    includes: tuple[str, ...] = ()
    translations: tuple[tuple[str, str], ...] = ()

    def translated(self, names: Mapping[str, str]) -> "Spelling":
        """Return it with its names in some languages, by code, which are aliases too. Those that it has stay."""
        every = {**names, **dict(self.translations)}
        aliases = dict.fromkeys(name for name in (*self.aliases, *every.values()) if name != self.heading)
        return self._replace(aliases=tuple(aliases), translations=tuple(sorted(every.items())))


@dataclass
class Term:
    """A possible name. Documents are positions in the collection.

    `stressed` are the documents that have it in the title or more than once. `core` is the stems that carry its
    meaning here, without fillers and the query: two terms with one core name the same thing. A concept's documents
    include its narrower concepts'; `linked` are its own, and `broader` holds the keys of the concepts above it.
    A `discipline` is a field, and has the documents that vote for it. A class has those of its kinds too;
    one that `is_unsaid` has no others. `kind` is known from the other kinds of its class.
    """

    key: str
    words: Words
    language: str
    stems: tuple[str, ...]
    core: frozenset[str]
    documents: set[int]
    stressed: set[int]
    spell: Callable[[], Spelling] = field(repr=False)
    quality: float = 1.0
    concept: Concept | None = None
    linked: set[int] = field(default_factory=set)
    broader: frozenset[str] = frozenset()
    discipline: bool = False
    is_unsaid: bool = False
    kind: str | None = None

    @cached_property
    def spelling(self) -> Spelling:
        """Few terms are ever shown, so they are spelled late."""
        return self.spell()


class Terms:
    """The terms of a collection, with a row in each matrix for each."""

    def __init__(self, terms: Sequence[Term], space: Space) -> None:
        self.all, self.space = list(terms), space
        self.mentions = incidence([sorted(term.documents) for term in terms], len(space))
        self.stressed = incidence([sorted(term.stressed) for term in terms], len(space))
        self.columns = [sorted({space.columns[stem] for stem in term.stems if stem in space.columns}) for term in terms]
        self.vectors: Vectors = unit(space.embed([term.words for term in terms]))
        self.quality: NDArray[np.float32] = np.array([term.quality for term in terms], np.float32)

    def __len__(self) -> int:
        return len(self.all)

    def __getitem__(self, row: int) -> Term:
        return self.all[row]

    @cached_property
    def nearness(self) -> Vectors:
        """How near each document is to each term in meaning, as departures from the mean, in rows of length 1."""
        cosines = self.vectors @ self.space.contrasts().T
        return unit(cosines - cosines.mean(axis=1, keepdims=True))

    @cached_property
    def loosely(self) -> sparse.csr_array:
        """1 where a document mentions a term, or is short and has all its stems: "the transfer is still pending"."""
        found = (incidence(self.columns, len(self.space.columns)) @ self.space.presence().T).tocsr()
        needed = np.repeat([len(set(term.stems)) for term in self.all], np.diff(found.indptr))
        short = np.diff(self.space.counts.indptr)[found.indices] <= SHORT_TEXT
        found.data = ((found.data >= needed) & (short | (needed == 1))).astype(np.float32)
        return ((found + self.mentions) > 0).astype(np.float32)
