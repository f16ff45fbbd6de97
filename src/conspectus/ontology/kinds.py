"""What tells a class from an individual (Mirylenka 4.3.2): wikis name sets in the plural, topics in the singular."""

import re
import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from conspectus.ontology.titles import Title

BUCKETS = 512
PLURAL = re.compile(
    r"(?!.*(?:ss|us|sis|xis|ics)$|news$|\d+s$).{2,}s|\w*(?:topics|comics|critics|academics|lyrics|metrics|classics)"
    r"|\w*(?:people|wo?men|smen|children)|men|media|criteria|automata|phenomena|corpora|alumni|genera|taxa|fungi|algae"
    r"|bacteria|formulae|polyhedra|spectra|nebulae|supernovae"
)
# These name sets of things, but have no plural.
COLLECTIVE = re.compile(
    r"\w+[^a]ware|\w*data|equipment|machinery|furniture|clothing|personnel|faculty|staff|clergy|fauna|flora|\w+craft"
)
PLURAL_SCALE = 4.0  # Grammar holds in every field, so it may count for more than one field's words.


def names_set(word: str) -> bool:
    """Tell whether a noun is a plural, or stands for many things as "software" does."""
    if word[-1] == "s" and word[:-1].isupper() and len(word) > 2:
        return True
    return not word.isupper() and bool(PLURAL.fullmatch(word.lower()) or COLLECTIVE.fullmatch(word.lower()))


def kind_features(titles: Sequence[Title]) -> NDArray[np.float32]:
    """Return a row for each title: its head's number, shape, endings and vector."""
    return np.array([_features(title) for title in titles], np.float32)


def _features(title: Title) -> NDArray[np.float32]:
    head = title.words[title.head]
    endings = np.zeros(BUCKETS, np.float32)
    for length in (1, 2, 3):
        endings[zlib.crc32(f"{length}{head.lower()[-length:]}".encode(errors="replace")) % BUCKETS] = 1
    is_name = title.head > 0 and head.istitle()
    number = PLURAL_SCALE * names_set(head)
    shape = [number, is_name, len(title.words) == 1, " by " in title.text, title.text.startswith("The ")]
    return np.concatenate([shape, endings, title.vectors[title.head]], dtype=np.float32)
