"""From t-SNE's plane to a map's frame: the long side across, no point far out, and none on top of another."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from conspectus.maps.layout.forces import Places
from conspectus.maps.points import SIDE, Points

INNER_SHARE, RIM = 0.9, 0.3  # Past the radius that holds this share of the points, the rest end within so much more.
ROOM, SPACING_ROUNDS = 0.3, 30  # Between two points, as a share of their distance on an even grid over the frame.
SHOVING, SPOTS_TRIED = 5, 1_000
PLANE, PLANE_GROWTH = 4, 0.3  # t-SNE's plane is about 12 wide for 60 points, 25 for 400 and 80 for 25,000.


def framed(places: Places) -> Places:
    """Return t-SNE's places in the frame."""
    places = drawn_in(places, places, INNER_SHARE)
    places = places * np.exp(-0.5j * np.angle(((places - places.mean()) ** 2).sum()))
    places -= complex(places.real.min(), places.imag.min())
    return spaced(np.asarray(places * SIDE / max(_pairs(places).max(), 1e-9), np.complex64))


def drawn_in(places: Places, others: Places, share: float) -> Places:
    """Return the places, with any that lie outside the circle around a share of the `others` drawn to its rim."""
    centre = complex(*np.median(_pairs(others), axis=0))
    radii, inner = np.maximum(np.abs(places - centre), 1e-9), max(np.quantile(np.abs(others - centre), share), 1e-9)
    beyond = RIM * inner * np.tanh(np.maximum(radii - inner, 0) / (RIM * inner))
    return np.asarray(centre + (places - centre) * (np.minimum(radii, inner) + beyond) / radii, np.complex64)


def spaced(places: Places, first: int = 0) -> Places:
    """Return the places once those from the `first` on have moved off any that are too near."""
    places, room = places.copy(), ROOM * SIDE / np.sqrt(len(places))
    places[first:] += np.exp(1j * np.arange(len(places) - first))  # Two on one spot would not know which way to part.
    for _ in range(SPACING_ROUNDS):
        places[first:] += _shoves(places, room)[first:]
    return places


def scale_of(places: Places) -> float:
    """Return about how many of the frame's units make one of t-SNE's."""
    return float(SIDE / (PLANE * len(places) ** PLANE_GROWTH))


def emptiest(places: Places) -> complex:
    """Return the spot of the frame's used part that is farthest from any point."""
    spots = np.random.default_rng(0).uniform(_pairs(places).min(axis=0), _pairs(places).max(axis=0), (SPOTS_TRIED, 2))
    return complex(*spots[KDTree(_pairs(places)).query(spots)[0].argmax()])


def as_points(places: Places) -> Points:
    """Return places as they are saved."""
    x, y = np.rint(_pairs(places)).astype(int).T.tolist()
    return Points(x=x, y=y)


def as_places(points: Points) -> Places:
    """Return saved points as complex numbers."""
    return np.asarray(np.array(points["x"]) + 1j * np.array(points["y"]), np.complex64)


def _shoves(places: Places, room: float) -> Places:
    """Only a point's nearest few shove it, so that a heap of copies costs no more than as many other points."""
    distances, near = KDTree(_pairs(places)).query(_pairs(places), range(2, 2 + SHOVING), distance_upper_bound=room)
    offsets = places[:, None] - places[near % len(places)]
    return np.asarray((offsets * np.maximum(room / np.maximum(distances, 1e-6) - 1, 0)).sum(axis=1) / 2, np.complex64)


def _pairs(places: Places) -> NDArray[np.float32]:
    return np.column_stack([places.real, places.imag])
