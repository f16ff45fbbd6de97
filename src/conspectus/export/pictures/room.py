"""Finding room for names among points. A place is a complex number, and lengths are in the printer's points."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from conspectus.maps.layout.forces import Places

CELL = 2
NEARBY, NEARBY_DOTS = 6, 3  # Points make a dense region within this length and so many radii of a dot.
WIDEST = 60  # That length for a topic of all the documents. A broad name belongs amid its parts.
CLAIMED = 0.5  # What a spot is worth beside another name's.
REACH = 90  # The longest leader line.
CLEAR = 3  # Around a spot that a name will point at.
# What a name pays for its place, as a length of leader line: for hiding only ink, and for being off centre.
HIDING, OFF_CENTRE = 110, 0.2
FEW = 600  # With fewer points, each one that is hidden costs more.
TRIED = 300  # Places, until one has a leader line that crosses no name.


class Plate(NamedTuple):
    """The rectangle of a name, by its top left corner, and the `spot` that the name is for."""

    corner: complex
    size: complex
    spot: complex

    @property
    def nearest(self) -> complex:
        """The place on the plate from which a leader line starts."""
        return complex(_clipped(self.spot, self.corner, self.size))


class Room:
    """A sheet of a `size` with dots of a `radius`, of which ever more is taken by names and their leader lines."""

    def __init__(self, size: complex, places: Places, radius: float) -> None:
        self.shape, self.places = (int(size.imag / CELL) + 1, int(size.real / CELL) + 1), places
        self._nearby, self._unclaimed = NEARBY + NEARBY_DOTS * radius, np.ones(len(places))
        self._ink = np.minimum(self._density(np.ones(len(places)), radius) * 4 * np.pi * (radius / CELL) ** 2, 1)
        self._hiding = HIDING * max(FEW / max(len(places), 1), 1) ** 0.5
        self._plates, self._kept = np.zeros(self.shape, bool), np.zeros(self.shape, bool)
        self._kept[:, [0, -1]] = self._kept[0] = True
        self._corners = CELL * (np.arange(self.shape[1]) + 1j * np.arange(self.shape[0])[:, None])

    def densest(self, weights: NDArray[np.float64]) -> complex:
        """Claim the point around which these weights are densest, away from those that are claimed."""
        own = self._density(weights, max(self._nearby, WIDEST * weights.mean() ** 0.5))[_cells(self.places)]
        spot = complex(self.places[(weights * own * self._unclaimed).argmax()])
        self._unclaimed[np.abs(self.places - spot) < self._nearby] *= CLAIMED
        return spot

    def plate(self, size: complex, spot: complex, others: Iterable[complex]) -> Plate | None:
        """Take the best free place for a name, clear of the `others`' spots. Return None if there is none in reach."""
        costs = self._costs(size, spot, others).ravel()
        free = np.flatnonzero(np.isfinite(costs))
        for cell in _thinned(free[np.argsort(costs[free], kind="stable")]):
            plate = Plate(complex(self._corners.flat[cell]), size, spot)
            if not self._plates[line := _line(plate.nearest, spot)].any():
                (top, left), (height, width) = np.unravel_index(cell, self.shape), _extent(size)
                self._plates[top : top + height, left : left + width] = self._kept[line] = True
                return plate
        return None

    def _costs(self, size: complex, spot: complex, others: Iterable[complex]) -> NDArray[np.float64]:
        """Return what each corner costs a plate."""
        taken = self._plates | self._kept
        taken[_cells(np.array([one + CLEAR * way for one in others for way in (1, 1j, -1, -1j)]))] = True
        leader = np.abs(_clipped(spot, self._corners, size) - spot)
        costs = (
            leader + self._hiding * _under(self._ink, size, 0) + OFF_CENTRE * np.abs(self._corners + size / 2 - spot)
        )
        return np.where((_under(taken, size, 1) < 1e-6) & (leader <= REACH), costs, np.inf)

    def _density(self, weights: NDArray[np.float64], radius: float) -> NDArray[np.float64]:
        sums = np.zeros(self.shape)
        np.add.at(sums, _cells(self.places), weights)
        return np.asarray(ndimage.gaussian_filter(sums, radius / CELL, mode="constant"))


def _thinned(cells: NDArray[np.int64]) -> NDArray[np.int64]:
    """Return all of the first cells, and ever fewer of the later ones."""
    return cells[np.unique(np.geomspace(1, len(cells), TRIED).astype(int)) - 1] if len(cells) else cells


def _under(values: NDArray[np.generic], size: complex, outside: float) -> NDArray[np.float64]:
    """Return for each corner the mean of the values that a plate would cover."""
    extent = _extent(size)
    origin = [-(cells // 2) for cells in extent]
    return np.asarray(ndimage.uniform_filter(values.astype(float), extent, None, "constant", outside, origin))


def _extent(size: complex) -> tuple[int, int]:
    return int(np.ceil(size.imag / CELL + 0.25)), int(np.ceil(size.real / CELL + 0.25))


def _clipped(spot: complex, corners: NDArray[np.complex128] | complex, size: complex) -> NDArray[np.complex128]:
    offsets = spot - np.asarray(corners)
    return np.asarray(corners + offsets.real.clip(0, size.real) + 1j * offsets.imag.clip(0, size.imag))


def _line(start: complex, end: complex) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    return _cells(np.linspace(start, end, int(abs(end - start)) + 1))


def _cells(places: NDArray[np.complexfloating]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    return (places.imag / CELL).astype(np.int64), (places.real / CELL).astype(np.int64)
