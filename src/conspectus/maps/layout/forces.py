"""The forces of t-SNE: neighbours attract each other, and all points repel. A point is a complex number."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import fft

from conspectus.maps.profiles import Rows

Places = NDArray[np.complex64]

EXACT_UP_TO = 400  # Past so many points, a mesh is quicker than all their pairs.
WIDEST_CELL, FEWEST_CELLS, MOST_CELLS = 0.6, 96, 512
MOMENTUM, LONGEST_STEP = 0.8, 2.0
RANK_OFFSET = 2  # A neighbour weighs 1 / (its rank + this), which spares the search for a perplexity.


class Stage(NamedTuple):
    """So many steps, with the attraction exaggerated by a factor."""

    steps: int
    exaggeration: float


def settled(points: Places, near: Rows, stage: Stage, first: int = 0) -> Places:
    """Return the points after a stage. `near` has the neighbours of those from the `first` on, and only those move."""
    points, speed, gains = points.copy(), np.zeros(2 * len(near), np.float32), np.ones(2 * len(near), np.float32)
    for _ in range(stage.steps):
        force = (_repulsion(points) / stage.exaggeration + _attraction(points, near, first))[first:].view(np.float32)
        gains = np.where(force * speed > 0, gains + 0.2, np.maximum(gains * 0.8, 0.01))
        speed = np.clip(MOMENTUM * speed + gains * force, -LONGEST_STEP, LONGEST_STEP)
        points[first:] += speed.view(np.complex64)
    return points


def _attraction(points: Places, near: Rows, first: int) -> Places:
    weights = 1 / (np.arange(near.shape[1], dtype=np.float32) + RANK_OFFSET)
    offsets = points[first:, None] - points[near]
    pulls, forces = offsets * (weights / weights.sum() / 2 / (1 + _squared(offsets))), np.zeros_like(points)
    forces[first:] -= pulls.sum(axis=1)
    np.add.at(forces, near.ravel(), pulls.ravel())
    return forces


def _repulsion(points: Places) -> Places:
    pushes, closeness = _by_pairs(points) if len(points) <= EXACT_UP_TO else _by_mesh(points)
    return np.asarray(pushes * (len(points) / closeness), np.complex64)


def _by_pairs(points: Places) -> tuple[Places, float]:
    """Return the push on each point, and the sum of the closeness of all pairs."""
    x, y = points.real.copy(), points.imag.copy()
    closeness = 1 / (1 + (x[:, None] - x) ** 2 + (y[:, None] - y) ** 2)
    np.fill_diagonal(closeness, 0)
    sums = (closeness * closeness) @ np.column_stack([np.ones_like(x), x, y])
    return points * sums[:, 0] - (sums[:, 1] + 1j * sums[:, 2]), float(closeness.sum())


def _by_mesh(points: Places) -> tuple[Places, float]:
    """Return the same from the points' density on a mesh, convolved with what one point does around it."""
    places = points - complex(points.real.min(), points.imag.min())
    side, cell = _mesh(float(places.view(np.float32).max()))
    nodes, shares = _corners(places / cell, side)
    density = np.bincount(nodes.ravel(), shares.ravel(), side * side).reshape(side, side).astype(np.float32)
    spectrum, (push, closeness) = fft.fft2(density, (2 * side, 2 * side)), _kernels(side, cell)
    field = fft.ifft(fft.ifft(spectrum * push)[:, :side], axis=0)[:side].ravel()
    total = float(np.vdot(_squared(spectrum), closeness)) / spectrum.size - len(points)
    return (field[nodes] * shares).sum(axis=0), max(total, len(points))


def _mesh(span: float) -> tuple[int, float]:
    """Return the nodes along a side and their distance. Both change in steps, so that the kernels are used again."""
    span = 1.1 ** np.ceil(np.log(max(span, 1e-3)) / np.log(1.1))
    side = fft.next_fast_len(int(np.clip(span / WIDEST_CELL, FEWEST_CELLS, MOST_CELLS)), real=True)
    return side, float(span / (side - 2))


def _corners(places: Places, side: int) -> tuple[Rows, NDArray[np.float32]]:
    """Return the four nodes around each place, and the share of it that each gets."""
    (x, column), (y, row) = np.modf(places.real), np.modf(places.imag)
    nodes = (row * side + column).astype(np.int64) + np.array([[0], [1], [side], [side + 1]])
    return nodes, np.array([(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y])


@lru_cache(maxsize=2)
def _kernels(side: int, cell: float) -> tuple[Places, NDArray[np.float32]]:
    along = np.fft.fftfreq(2 * side) * 2 * side * cell
    offsets = (along + 1j * along[:, None]).astype(np.complex64)
    closeness = 1 / (1 + _squared(offsets))
    return fft.fft2(offsets * closeness**2), fft.fft2(closeness).real.copy()


def _squared(points: Places) -> NDArray[np.float32]:
    return points.real**2 + points.imag**2
