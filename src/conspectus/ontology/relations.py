"""What tells a specific relation from `related_to` (Mirylenka 4.3.3), with word vectors in the place of WordNet."""

import math
import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from conspectus.ontology.kinds import names_set
from conspectus.ontology.titles import Title
from conspectus.text.languages.frequencies import zipf
from conspectus.text.vectors import DIMENSIONS

# The one specific relation that a link can have, by whether its parent and its child are classes.
SPECIFIC = {(True, True): "subclass_of", (True, False): "instance_of", (False, False): "part_of"}
RELATED = "related_to"
VECTOR_COLUMNS = 4 * DIMENSIONS  # They come last.
ACTIVITY = re.compile(r"(?:ing|ion|ment|ics|y)$")


def link_features(pairs: Sequence[tuple[Title, Title]]) -> NDArray[np.float32]:
    """Return a row for each parent and child."""
    return np.array([_features(parent, child) for parent, child in pairs], np.float32)


def _features(parent: Title, child: Title) -> NDArray[np.float32]:
    measures = [*_matches(parent, child), *_similarities(parent, child), *_shape(parent), *_shape(child)]
    vectors = [parent.vectors[parent.head], child.vectors[child.head], parent.vector, child.vector]
    return np.concatenate([measures, *vectors], dtype=np.float32)


def _matches(parent: Title, child: Title) -> list[float]:
    upper, lower = parent.stems[parent.head], child.stems[child.head]
    return [
        upper == lower,
        upper != lower and upper in child.stems,  # "Operating systems" and "Operating system advocacy".
        upper != lower and lower in parent.stems,
        parent.stems[0] == child.stems[0],
        parent.stems[-1] == child.stems[-1],
        child.text.lower().startswith(parent.text.lower()),
        child.text.lower().endswith(parent.text.lower()),
        parent.overlap(child),
        child.share_of(parent),
        parent.share_of(child),
    ]


def _similarities(parent: Title, child: Title) -> list[float]:
    cosines = parent.vectors @ child.vectors.T
    across = cosines[parent.head].max(), cosines[:, child.head].max()
    return [cosines[parent.head, child.head], cosines.mean(), *across, float(parent.vector @ child.vector)]


def _shape(title: Title) -> list[float]:
    """Return the signs of a set, a name or an activity, and how general the words are by their frequency."""
    head = title.words[title.head]
    is_name = any(not word[1:].islower() for word in title.words) or (title.head > 0 and head.istitle())
    commonness = [(zipf(word, "en") - 4) / 2 for word in title.words]
    signs = [names_set(head), is_name, bool(ACTIVITY.search(head)), " and " in title.text, len(title.words) == 1]
    return [*signs, math.log(len(title.words)), commonness[title.head], min(commonness)]
