"""Each document's nearest others: exactly in a small collection, and by searching only nearby in a large one."""

from collections.abc import Iterator

import numpy as np

from conspectus.maps.profiles import Rows
from conspectus.text.vectors import Vectors, unit

NEIGHBOURS, DOCUMENTS_A_NEIGHBOUR = 15, 5
EXACT_UP_TO = 3_000
CELL, CELLS_SEARCHED, CELL_ROUNDS = 200, 8, 3
ROWS_AT_ONCE = 500
TIE = 1e-4  # Copies choose among themselves by lot, or they would all hang on the same few.


def nearest_others(vectors: Vectors) -> Rows:
    """Return for each of two or more rows the others with the largest products, the nearest first."""
    count = int(np.clip(len(vectors) // DOCUMENTS_A_NEIGHBOUR, 1, NEIGHBOURS))
    found, chance = np.empty((len(vectors), count), np.int64), np.random.default_rng(0)
    for asking, offered in _searches(vectors):
        candidates = (vectors[offered] if len(offered) < len(vectors) else vectors).T  # A copy may be gigabytes.
        for rows in _parts(asking):
            likeness = vectors[rows] @ candidates + TIE * chance.random((len(rows), len(offered)), np.float32)
            likeness[rows[:, None] == offered] = -np.inf
            found[rows] = offered[_best(likeness, count)]
    return found


def _searches(vectors: Vectors) -> Iterator[tuple[Rows, Rows]]:
    """Yield the documents of each cell, and those to compare them with: all that have it among their nearest cells."""
    every = np.arange(len(vectors))
    if len(vectors) <= EXACT_UP_TO:
        yield every, every
        return
    cells = _cells(vectors)
    for cell in np.unique(cells[:, 0]):
        near = np.flatnonzero((cells == cell).any(axis=1))
        yield np.flatnonzero(cells[:, 0] == cell), near if len(near) > NEIGHBOURS else every


def _cells(vectors: Vectors) -> Rows:
    """Return each document's nearest cells, after a few rounds of k-means."""
    centres, parts = vectors[::CELL], _parts(np.arange(len(vectors)))
    for _ in range(CELL_ROUNDS):
        cells = np.concatenate([_best(vectors[rows] @ centres.T, CELLS_SEARCHED) for rows in parts])
        centres = unit(np.array([vectors[cells[:, 0] == cell].sum(axis=0) for cell in range(len(centres))]))
    return cells


def _parts(rows: Rows) -> list[Rows]:
    return np.split(rows, range(ROWS_AT_ONCE, len(rows), ROWS_AT_ONCE))


def _best(likeness: Vectors, count: int) -> Rows:
    columns = np.argpartition(likeness, -count, axis=1)[:, -count:]
    return np.take_along_axis(columns, np.argsort(-np.take_along_axis(likeness, columns, axis=1), axis=1), axis=1)
