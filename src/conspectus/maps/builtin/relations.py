"""Which candidates are broader than which, and which may not stand in one map."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conspectus.hierarchy import Links
from conspectus.labels.terms import Terms
from conspectus.maps.builtin.candidates import Candidate, overlaps
from conspectus.maps.graph import Members
from conspectus.text.space import incidence
from conspectus.text.vectors import unit

INSIDE = 0.66  # The share of a narrower topic's documents that the broader must hold.
INSIDE_BY_NAME = 0.5  # The same where its name says that it is narrower: "Quantum codes" and "Quantum LDPC codes".
LARGER = 1.25
RELATED = 0.12
SAME_DOCUMENTS = 0.7
SAME_MEANING = 0.8
DOER = re.compile(r"(?<=...)(.)\1?er$")


class Relations:
    """The candidates' names and documents, compared pair by pair."""

    def __init__(self, candidates: Sequence[Candidate], members: Members, terms: Terms) -> None:
        self.members, self.terms = members, terms
        self.sizes = members.sum(axis=1)
        self.inside = members.astype(np.float32) @ members.T.astype(np.float32) / self.sizes
        self.parts = np.array([(candidate.name.terms[0], candidate.name.terms[-1]) for candidate in candidates])
        self.used, self.place = np.unique(self.parts, return_inverse=True)
        self.vectors = terms.vectors[self.used]
        self.within = self._within()

    def broader(self) -> Links:
        """A narrower topic lies inside the broader, and its name or its documents are about the broader's name."""
        known = np.array([[self.terms[a].key in self.terms[b].broader for b in self.used] for a in self.used])
        by_name = self._for_any_part(self.within | known)
        about = self.vectors @ unit(self.members @ self.terms.space.contrasts()).T
        related = (self._for_any_part(self.vectors @ self.vectors.T) + about[self.place].max(axis=1)) / 2 >= RELATED
        inside = (by_name & (self.inside >= INSIDE_BY_NAME)) | ((self.inside >= INSIDE) & related)
        field = np.array([self.terms[row].discipline for row in self.parts[:, 0]])
        fitting = by_name | field[:, None] | ~field  # A field of study is no part of a thing that it studies.
        return np.asarray(inside & fitting & (self.sizes[:, None] >= LARGER * self.sizes) & ~by_name.T)

    def rivals(self, broader: Links) -> Links:
        """Rivals hold the same documents, or have the same name in other words, or their names belie their sizes."""
        alike = (self.within & self.within.T) | (self.vectors @ self.vectors.T >= SAME_MEANING) & ~(
            self.within | self.within.T
        )
        cores: dict[frozenset[str], int] = {}
        whole = np.array([cores.setdefault(self._core(a) | self._core(b), len(cores)) for a, b in self.parts])
        same_name = self._for_any_part(alike) | (whole[:, None] == whole)
        upside_down = self._for_any_part(self.within) & (self.inside.T >= INSIDE) & ~(broader | broader.T)
        return np.asarray(
            same_name | upside_down | upside_down.T | (overlaps(self.members, self.members) >= SAME_DOCUMENTS)
        )

    def _within(self) -> Links:
        """Mark where the row's term says no more than the column's, by their cores."""
        columns: dict[str, int] = {}
        rows = [[columns.setdefault(stem, len(columns)) for stem in sorted(self._core(row))] for row in self.used]
        cores = incidence(rows, len(columns))
        return np.asarray((cores @ cores.T).toarray() == cores.sum(axis=1)[:, None])

    def _core(self, row: int) -> frozenset[str]:
        """Return a term's core, in which a planner is as good as planning."""
        return frozenset(DOER.sub(r"\1", stem) for stem in self.terms[row].core)

    def _for_any_part(self, by_term: NDArray[Any]) -> NDArray[Any]:
        """Turn a term-by-term matrix into one of candidates, with the largest value among a joined name's terms."""
        rows = by_term[self.place].max(axis=1)
        return np.asarray(np.maximum(rows[:, self.place[:, 0]], rows[:, self.place[:, 1]]))
