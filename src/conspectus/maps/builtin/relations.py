"""Which candidates are broader than which, and which may not stand in one map."""

import re
from collections.abc import Sequence

import numpy as np

from conspectus.hierarchy import Links
from conspectus.labels.terms import Term, Terms
from conspectus.maps.builtin.candidates import Candidate
from conspectus.maps.membership import Verdicts
from conspectus.maps.sameness import are_same
from conspectus.text.space import incidence
from conspectus.text.vectors import unit

INSIDE = 0.66  # The share of a narrower topic's documents that the broader must hold.
INSIDE_BY_NAME = 0.5  # The same where its name says that it is narrower: "Quantum codes" and "Quantum LDPC codes".
# Documents that are plainly not about the broader topic may be this share of its own, and this of the narrower's.
MOST_REFUSED = 0.02, 0.08
LARGER = 1.25
RELATED = 0.12
SAME_MEANING = 0.8
DOER = re.compile(r"(?<=...)(.)\1?er$")


def relations(candidates: Sequence[Candidate], verdicts: Verdicts, terms: Terms) -> tuple[Links, Links]:
    """Return which candidates are broader than which, and which are rivals.

    A narrower topic lies inside the broader, and its name or its documents are about the broader's name. Rivals hold
    the same documents, or have the same name in other words, or their names belie their sizes.
    """
    rows, members = [one.term for one in candidates], verdicts.members.astype(np.float32)
    own, vectors, sizes = [terms[row] for row in rows], terms.vectors[rows], members.sum(axis=1)
    inside, refused = members @ members.T / sizes, verdicts.refusals.astype(np.float32) @ members.T
    within, alike = _within(own), vectors @ vectors.T
    by_name = within | np.array([[one.key in other.broader for other in own] for one in own])
    related = (alike + vectors @ unit(members @ terms.space.contrasts()).T) / 2 >= RELATED
    field = np.array([term.discipline for term in own])
    broader = (by_name & (inside >= INSIDE_BY_NAME)) | ((inside >= INSIDE) & related)
    broader &= refused <= np.minimum(MOST_REFUSED[0] * sizes[:, None], MOST_REFUSED[1] * sizes)
    broader &= by_name | field[:, None] | ~field  # A field of study is no part of a thing that it studies.
    broader &= (sizes[:, None] >= LARGER * sizes) & ~by_name.T
    same_name = (within & within.T) | (alike >= SAME_MEANING) & ~(within | within.T)
    upside_down = within & (inside.T >= INSIDE) & ~(broader | broader.T)
    return broader, same_name | upside_down | upside_down.T | are_same(verdicts.members, verdicts.members)


def _within(terms: Sequence[Term]) -> Links:
    """Mark where the row's term says no more than the column's, by their cores. A planner is as good as planning."""
    columns: dict[str, int] = {}
    cores = [sorted({DOER.sub(r"\1", stem) for stem in term.core}) for term in terms]
    marks = incidence([[columns.setdefault(stem, len(columns)) for stem in core] for core in cores], len(columns))
    return np.asarray((marks @ marks.T).toarray() == marks.sum(axis=1)[:, None])
