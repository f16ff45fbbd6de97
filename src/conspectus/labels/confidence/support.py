"""How far a group's documents bear out a name, as features; and the terms that tell the group from the rest."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import xlogy

from conspectus.labels.confidence.likeness import TOP_TERMS
from conspectus.labels.matching import Groups
from conspectus.labels.naming import Name
from conspectus.labels.terms import Term, Terms
from conspectus.text.space import incidence
from conspectus.text.vectors import Vectors, unit

RISING = (
    "recall", "precision", "excess", "surprise", "stressed", "cosine", "contrast",
    "correlation", "fit", "quality", "single",
    "cohesion", "cohesion_surprise", "rating",
)  # fmt: skip
"""More of each speaks for a name."""
FEATURES = (*RISING, "discipline", "concept", "words", "stress", "share", "size", "length", "narrowness")

LOOKED_AT = 40
LEAST_QUALITY = 0.1
SAMPLE = 200  # Documents that show how alike two are by chance.


def top_terms(groups: Groups, terms: Terms) -> list[list[int]]:
    """Return the rows of each group's most telling terms. Each adds a stem to those before it."""
    members = groups.astype(np.float32)
    inside, sizes = np.asarray(terms.mentions @ members.T).T, members.sum(axis=1, keepdims=True)
    outside = (terms.mentions.sum(axis=1) - inside + 0.5) / (groups.shape[1] - sizes + 1)
    share = np.maximum(inside - 1, 0) / np.maximum(sizes, 1)
    telling = xlogy(share, share / outside) * np.sqrt(terms.quality) * (terms.quality >= LEAST_QUALITY)
    order = np.argsort(-telling, axis=1, kind="stable")[:, :LOOKED_AT]
    return [_varied(rows[own[rows] > 0].tolist(), terms) for rows, own in zip(order, telling, strict=True)]


def _varied(rows: list[int], terms: Terms) -> list[int]:
    kept, seen = [], set[str]()
    for row in rows:
        if not terms[row].core <= seen:
            kept.append(row)
            seen |= terms[row].core
    return kept[:TOP_TERMS]


def covers(names: Sequence[Name], terms: Terms, *, stressed: bool = False) -> NDArray[np.bool_]:
    """Mark for each name the documents that have one of its terms, or that stress one."""
    sets = terms.stressed if stressed else terms.loosely
    return np.asarray((incidence([name.terms for name in names], len(terms)) @ sets).toarray() > 0)


def features(groups: Groups, names: Sequence[Sequence[Name]], terms: Terms, ratings: NDArray[np.float64]) -> Vectors:
    """Return a row of FEATURES for each name of each group. `ratings` are their log odds by the top terms alone."""
    flat, owner = [name for own in names for name in own], np.repeat(np.arange(len(names)), [*map(len, names)])
    members, contrasts = groups.astype(np.float32), terms.space.contrasts()
    own, cover, total = groups[owner], covers(flat, terms), groups.shape[1]
    shared, size, spread = (own & cover).sum(axis=1), own.sum(axis=1), cover.sum(axis=1)
    # The best of thousands of terms fits a few documents by luck, so one of its documents is not counted.
    recall, outside = (shared - 1).clip(0) / size, (spread - shared) / np.maximum(total - size, 1)
    vectors, sums = unit(incidence([name.terms for name in flat], len(terms)) @ terms.vectors), members @ contrasts
    columns = [
        *(recall, shared / (spread + 1), recall - outside, _surprise(shared, size, spread, total)),
        (own & covers(flat, terms, stressed=True)).sum(axis=1) / size,
        *((vectors * unit(centres)[owner]).sum(axis=1) for centres in (members @ terms.space.meaning, sums)),
        (_centred(own.astype(np.float32)) * _centred(vectors @ contrasts.T)).sum(axis=1),
        *([name.fit for name in flat], [min(terms.quality[list(name.terms)]) for name in flat]),
        [len(name.terms) == 1 for name in flat],
        *(values[owner] for values in _cohesion(sums, members.sum(axis=1), contrasts)),
        ratings,
        *zip(*(_own(terms[name.terms[0]]) for name in flat), strict=True),
        *(size / total, np.log(size), np.full(len(flat), np.log1p(terms.space.counts.nnz / total))),
        np.full(len(flat), np.linalg.norm(terms.space.meaning.mean(axis=0))),
    ]
    return np.column_stack(columns).astype(np.float32)


def _own(term: Term) -> tuple[float, ...]:
    return term.discipline, term.concept is not None, len(term.words), len(term.stressed) / len(term.documents)


def _centred(rows: Vectors) -> Vectors:
    return unit(rows - rows.mean(axis=1, keepdims=True))


def _surprise(shared: NDArray[np.int64], size: NDArray[np.int64], spread: NDArray[np.int64], total: int) -> Vectors:
    """Return how unlikely so many of a name's documents are to fall in the group by chance (a G-test)."""
    cells = np.array([shared, size - shared, spread - shared, total - size - spread + shared], np.float64)
    margins = np.array([size, total - size, spread, total - spread], np.float64)
    ratio = xlogy(cells, cells).sum(axis=0) - xlogy(margins, margins).sum(axis=0) + xlogy(total, total)
    return np.asarray(ratio * (shared * total > size * spread))


def _cohesion(sums: Vectors, sizes: Vectors, contrasts: Vectors) -> tuple[Vectors, Vectors]:
    """Return how far the mean cosine within each group exceeds a random group's, as it is and in standard errors."""
    total, sample = len(contrasts), contrasts[:: len(contrasts) // SAMPLE + 1]
    usual = ((contrasts.sum(axis=0) ** 2).sum() - total) / max(total * (total - 1), 1)
    pairs = np.maximum(sizes * (sizes - 1), 1)
    cohesion = (((sums**2).sum(axis=1) - sizes) / pairs - usual).clip(0)
    deviation = (sample @ sample.T)[~np.eye(len(sample), dtype=bool)].std() + 1e-6
    return cohesion, cohesion * np.sqrt(pairs / 2) / deviation
