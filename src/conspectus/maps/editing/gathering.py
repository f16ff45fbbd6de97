"""Finding the documents of topics that a person names: those that mention a name, and those that mean it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from conspectus.maps.editing.skimming import Skim
from conspectus.maps.graph import Members
from conspectus.text.tokens import tokenize
from conspectus.text.vectors import embed, unit

SEEDS = 5
LEAST_COSINE = 0.25  # Of a document with a name. Under this it is not about the name, however it compares with others.
STANDS_OUT = 2.0  # Standard deviations above the collection's mean.
STANDS_OUT_IN_LIST = 0.25  # Categories are meant to share the documents out, so a document's best needs less.
SHORTEST_LIST = 3


def gathered(names: Sequence[str], skim: Skim) -> Members:
    """Return a row for each name that marks its documents."""
    mentioned = np.array([skim.mentions([name]) > 0 for name in names])
    cosines = unit(embed([tokenize(name)[0] for name in names])) @ skim.space.meaning.T
    anchored = mentioned | (cosines >= LEAST_COSINE)
    fit = _standardised(cosines) + mentioned
    seeds = anchored & (fit >= np.sort(fit, axis=1)[:, -min(SEEDS, len(skim)), None]) | mentioned
    contrasts = skim.space.contrasts()
    fit = _standardised(_standardised(cosines) + _standardised(unit(seeds @ contrasts) @ contrasts.T))
    alike = fit >= STANDS_OUT
    if len(names) >= SHORTEST_LIST:
        alike |= (fit >= STANDS_OUT_IN_LIST) & (fit == fit.max(axis=0))
    return np.asarray(mentioned | alike & seeds.any(axis=1, keepdims=True))


def _standardised(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray((rows - rows.mean(axis=1, keepdims=True)) / np.maximum(rows.std(axis=1, keepdims=True), 1e-6))
