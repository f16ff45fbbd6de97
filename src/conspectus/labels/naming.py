"""Choosing names for groups of documents from a collection's terms."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from conspectus.labels.matching import Groups, Shortlists, shortlists
from conspectus.labels.terms import Terms
from conspectus.learning.storage import load_model
from conspectus.learning.trees import Forest

KIND = "names"
LEAST_QUALITY = 0.4
JOIN_BELOW = 0.6  # A term that fits less of its group than this, by F1, may need a second.
JOIN_GAIN = 1.25
JOIN_AMONG = 8
LONGEST_JOIN = 5  # Words, without "and".


@dataclass(frozen=True)
class Name:
    """One term, or two joined by "and". `fit` estimates its likeness to the name that a person would give."""

    terms: tuple[int, ...]
    fit: float


def rank_names(groups: Groups, terms: Terms, allowed: NDArray[np.bool_] | None = None) -> list[list[Name]]:
    """Return each group's names, best first. A group whose documents share no term gets none."""
    if not len(terms) or not len(groups):
        return [[] for _ in groups]
    lists = shortlists(groups, terms, eligible(terms) if allowed is None else allowed)
    return [
        sorted((Name((row,), fit) for row, fit in zip(rows[on].tolist(), fits[on].tolist(), strict=True)), key=_worse)
        for rows, fits, on in zip(lists.terms, estimate_fits(lists), lists.present, strict=True)
    ]


def eligible(terms: Terms) -> NDArray[np.bool_]:
    """Mark the terms that are good enough as headings."""
    return terms.quality >= LEAST_QUALITY


def estimate_fits(lists: Shortlists) -> NDArray[np.float64]:
    """Return the fit of each shortlisted term. People's subjects can't teach what reads well, so quality weighs in."""
    likeness = np.maximum(_model().score(lists.features).reshape(lists.terms.shape), 0.01)
    faithful = (lists.feature("loose_f1") + 0.05) / (lists.feature("best_f1") + 0.05)
    return np.asarray(likeness * np.sqrt(lists.feature("quality") * np.minimum(faithful, 1)))


def joined_name(group: NDArray[np.bool_], names: list[Name], terms: Terms) -> Name | None:
    """Return two of a group's names that cover it far better together, if no one of them covers it well."""
    singles = names[:JOIN_AMONG]
    covers = terms.loosely[[name.terms[0] for name in singles]].toarray() > 0

    def f1(cover: NDArray[np.bool_]) -> float:
        return 2 * np.count_nonzero(cover & group) / (np.count_nonzero(cover) + np.count_nonzero(group))

    def worth(pair: tuple[int, int]) -> float:
        return f1(covers[pair[0]] | covers[pair[1]]) * float(np.sqrt(singles[pair[0]].fit + singles[pair[1]].fit))

    def distinct(pair: tuple[int, int]) -> bool:
        one, other = (terms[singles[place].terms[0]] for place in pair)
        short = len(one.words + other.words) <= LONGEST_JOIN and not {"of", "and"} & {*one.words, *other.words}
        apart = f1(covers[pair[0]] | covers[pair[1]]) >= JOIN_GAIN * max(f1(covers[place]) for place in (0, *pair))
        return short and apart and one.language == other.language and not set(one.stems) & set(other.stems)

    if not singles or f1(covers[0]) >= JOIN_BELOW:
        return None
    best = max(filter(distinct, combinations(range(len(singles)), 2)), key=worth, default=None)
    return best and Name(singles[best[0]].terms + singles[best[1]].terms, singles[best[0]].fit)


def spelled(name: Name, terms: Terms) -> tuple[str, tuple[str, ...]]:
    """Return a name's text and its aliases."""
    first, *rest = (terms[row] for row in name.terms)
    if not rest:
        return first.spelling.heading, first.spelling.aliases
    link = {"en": "and", "de": "und"}.get(first.language, "&")
    return f"{first.spelling.heading} {link} {rest[0].spelling.running}", ()


def _worse(name: Name) -> float:
    return -name.fit


@cache
def _model() -> Forest:
    return load_model(None, KIND, Forest.from_json)
