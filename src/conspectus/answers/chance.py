"""Which shares differ or change beyond chance. Every p is multiplied by the number of tests (Bonferroni).

Arrays of counts have a row for each topic and a column for each group.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, stats

LEVEL = 0.05
Z = 1.959964  # Of a 95% interval.
FEWEST = 5  # A smaller group can show next to nothing, and would only raise the bar for the others.

Counts = NDArray[np.int64]
Chances = NDArray[np.float64]


def intervals(counts: Counts, totals: Counts) -> tuple[Chances, Chances]:
    """Return the ends of Wilson's 95% interval of each share. That of an empty group runs from 0 to 1."""
    spread = Z * np.sqrt(counts * (totals - counts) / np.maximum(totals, 1) + Z**2 / 4)
    low, high = ((counts + Z**2 / 2 + sign * spread) / (totals + Z**2) for sign in (-1, 1))
    return np.where(counts == 0, 0.0, low), np.where(counts == totals, 1.0, high)


def differences(members: sparse.csr_array, groups: sparse.csr_array, families: int = 1) -> tuple[Counts, Chances]:
    """Return 1 where a topic's share is higher in a group than in the others, -1 where it is lower, and each p.

    Both arrays have a column for each document. A peak makes every other group look low, so a topic's surest
    difference is set aside before its next is judged. The LEVEL is shared among so many `families` of tests.
    """
    tested = np.flatnonzero(groups.sum(axis=1) >= FEWEST)
    tests = families * members.shape[0] * (1 if groups.shape[0] == 2 else len(tested))  # Two groups are one test.
    grouped, groups, shape = groups.sum(axis=0) > 0, groups[tested], (members.shape[0], groups.shape[0])
    signs, chances = np.zeros(shape, np.int64), np.full(shape, np.nan)
    for row, held in enumerate(members.toarray() > 0):
        direction, first = _against_the_rest(held, groups, grouped)
        chances[row, tested] = np.minimum(first * tests, 1)
        left, among, sign, chance = first * tests < LEVEL, grouped, direction, first
        while left.any():
            surest = int(np.where(left, chance, np.inf).argmin())
            signs[row, tested[surest]], left[surest] = direction[surest], False
            among = among & (groups[[surest]].toarray()[0] == 0)
            sign, chance = _against_the_rest(held, groups, among)
            is_last = groups @ among.astype(np.int64) == among.sum()  # It has no others left to differ from.
            left &= is_last | (chance * tests < LEVEL) & (sign == direction)
    return signs, chances


def _against_the_rest(held: NDArray[np.bool_], groups: sparse.csr_array, among: Any) -> tuple[Counts, Chances]:
    """Fisher's exact test, two-sided, of each group against the other documents `among` some."""
    sizes, counts = groups @ among.astype(np.int64), groups @ (held & among).astype(np.int64)
    total, size = max(int(among.sum()), 1), int((held & among).sum())
    above, below = (
        stats.hypergeom.sf(counts - 1, total, size, sizes),
        stats.hypergeom.sf(sizes - counts - 1, total, total - size, sizes),
    )
    return np.sign(counts * total - size * sizes), np.minimum(2 * np.minimum(above, below), 1)


def drifts(counts: Counts, totals: Counts, families: int = 1) -> tuple[Counts, Chances]:
    """Return 1 for each topic whose share rises over some periods, -1 for each whose share falls, and each p.

    One early peak is no fall: the drift must still show, at the plain LEVEL, without the tenth of the
    periods that stands out most.
    """
    signs, chances = np.zeros(len(counts), np.int64), np.ones(len(counts))
    for row, own in enumerate(counts):
        sign, chance = _drift(own, totals)
        chances[row] = min(chance * families * len(counts), 1)
        if chances[row] < LEVEL:
            rest = _without_peak(own, totals)
            again, left = _drift(own[rest], totals[rest]) if np.count_nonzero(totals) > 2 else (sign, 0)
            signs[row] = sign * (again == sign and left < LEVEL)
    return signs, chances


def _without_peak(counts: Counts, totals: Counts) -> NDArray[np.bool_]:
    width = -(-len(counts) // 10)
    held, every = (np.convolve(own, np.ones(width), "valid") for own in (counts, totals))
    start = (np.abs(held - every * counts.sum() / totals.sum()) / np.sqrt(np.maximum(every, 1))).argmax()
    return np.asarray(~np.isin(np.arange(len(counts)), start + np.arange(width)))


def _drift(counts: Counts, totals: Counts) -> tuple[int, float]:
    """The Cochran-Armitage test on the periods' mid-ranks. A small topic's sum is skewed, so that is allowed for."""
    total, size = float(totals.sum()), float(counts.sum())
    if np.count_nonzero(totals) < 2 or not 0 < size < total or total < FEWEST:
        return 0, 1.0
    ranks = np.cumsum(totals) - totals / 2 - total / 2
    pairs = size * (total - size) / (total - 1)
    variance = pairs * float(totals @ ranks**2) / total
    skew = pairs * (total - 2 * size) / (total - 2) * float(totals @ ranks**3) / total / variance**1.5
    sign, step = int(np.sign(counts @ ranks)), np.diff(ranks[totals > 0]).min()
    beyond = (abs(counts @ ranks) - step / 2) / np.sqrt(variance)
    return sign, min(2 * float(stats.pearson3.sf(beyond, max(sign * skew, 0))), 1.0)
