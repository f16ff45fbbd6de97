"""A batch of documents as arrays: the phrases that each holds, and the senses that each phrase may have."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from conspectus.knowledge.interface import Entry, Knowledge, Sense
from conspectus.knowledge.linking.spotting import Spot, find_spots
from conspectus.text.analysis import Analysis

Places = NDArray[np.int64]


@dataclass(frozen=True)
class Candidates:
    """A use is a phrase within one document, where it has one meaning. A row is a use with one of its senses.

    `entries` and `spellings` describe the phrases; `spots`, `texts`, `document` and `phrase` the uses; and `use` and
    `sense` the rows. `owner` is each sense's phrase.
    """

    analyses: Sequence[Analysis]
    entries: list[Entry]
    spellings: list[str]
    senses: list[Sense]
    owner: Places
    spots: list[list[Spot]]
    texts: list[str]
    document: Places
    phrase: Places
    use: Places
    sense: Places

    @property
    def first_rows(self) -> Places:
        """Where the rows of each use start."""
        return np.flatnonzero(np.diff(self.use, prepend=-1))


def find_candidates(analyses: Sequence[Analysis], knowledge: Knowledge) -> Candidates:
    """Return all that the documents' phrases may mean."""
    spots, known = find_spots(analyses, knowledge)
    uses: dict[tuple[int, str], list[Spot]] = {}
    for document, own in enumerate(spots):
        for spot in own:
            uses.setdefault((document, spot.key), []).append(spot)
    places = {key: place for place, key in enumerate(dict.fromkeys(key for _, key in uses))}
    entries = [known[key] for key in places]
    sizes = np.array([len(entry.senses) for entry in entries], np.int64)
    phrase = np.array([places[key] for _, key in uses], np.int64)
    use, sense = spread(sizes, phrase)
    texts = [_text(analyses[document], own[0]) for (document, _), own in uses.items()]
    return Candidates(
        analyses=analyses,
        entries=entries,
        spellings=list(dict(zip(phrase.tolist(), texts, strict=True)).values()),
        senses=[sense for entry in entries for sense in entry.senses],
        owner=np.repeat(np.arange(len(entries)), sizes),
        spots=list(uses.values()),
        texts=texts,
        document=np.array([document for document, _ in uses], np.int64),
        phrase=phrase,
        use=use,
        sense=sense,
    )


def _text(analysis: Analysis, spot: Spot) -> str:
    return " ".join(analysis.words[spot.start : spot.stop])[: -spot.cut or None]


def spread(sizes: Places, phrases: Places) -> tuple[Places, Places]:
    """Pair each place in `phrases` with every sense of that phrase, given how many senses each has."""
    counts = sizes[phrases]
    places = np.repeat(np.arange(len(phrases)), counts)
    return places, (np.cumsum(sizes)[phrases] - np.cumsum(counts))[places] + np.arange(len(places))
