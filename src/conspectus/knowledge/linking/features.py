"""What the linker's models see of each row: the phrase's record, the sense's, its wording here, and its context."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from conspectus.knowledge.interface import ALIAS, TITLE, Knowledge, Sense
from conspectus.knowledge.linking.candidates import Candidates
from conspectus.knowledge.linking.context import Columns, context_features
from conspectus.knowledge.linking.spotting import Spot
from conspectus.text.analysis import BOUNDARY, Analysis
from conspectus.text.languages.frequencies import zipf
from conspectus.text.phrases import is_filler

SMOOTHING = 3  # Pages, added to those that hold a phrase: one link in one page does not make it a sure link.
SPELLING = ("words", "letters", "zipf", "filler", "acronym")
NAMING = ("bracket", "name_words", "name_capitals")
WORDING = (
    "capital",
    "lower_case",
    "noun",
    "adjective",
    "opens",
    "closes",
    "nested",
    "crossed",
    "cut",
    "beside_capital",
)


def features(found: Candidates, knowledge: Knowledge) -> Columns:
    """Return a column for each feature. Without link counts there are fewer, and an alias is as good as a title."""
    language, counted = knowledge.about.language, knowledge.about.counts_links
    of_uses = _columns(SPELLING, [_spelling(text, language) for text in found.texts]) | _wording(found)
    named = np.minimum([sense.named for sense in found.senses], TITLE if counted else ALIAS).astype(np.float32)
    best_named = np.maximum.reduceat(named, np.flatnonzero(np.diff(found.owner, prepend=-1)))[found.owner]
    of_senses = {"named": named, "best_named": best_named, "rivals": np.bincount(found.owner)[found.owner] * 1.0}
    if counted:
        of_senses |= _count_columns(found, named) | _columns(NAMING, [_naming(sense) for sense in found.senses])
        votes = of_senses["commonness"] * of_senses["link_probability"]
    else:
        words = np.array([min(len(text.split()), 3) for text in found.spellings])[found.owner]
        votes = np.where(named == ALIAS, 1, 1 / of_senses["rivals"]) * words / 8
    return {
        **{name: column[found.use] for name, column in of_uses.items()},
        **{name: column[found.sense] for name, column in of_senses.items()},
        **({"exact": _is_exact(found)} if counted else {}),
        **context_features(found, knowledge, votes),
    }


def _is_exact(found: Candidates) -> NDArray[np.float32]:
    names = np.array([sense.name.lower() for sense in found.senses], object)
    return np.asarray(
        names[found.sense] == np.array([text.lower() for text in found.texts], object)[found.use], np.float32
    )


def _columns(names: Sequence[str], rows: Sequence[Sequence[float]]) -> Columns:
    return dict(zip(names, np.array(rows, np.float32).T, strict=True))


@lru_cache(maxsize=100_000)
def _spelling(text: str, language: str) -> tuple[float, ...]:
    words = text.replace("-", " ").split() or [text]
    rarest, filler = min(zipf(word, language) for word in words), all(is_filler(word, language) for word in words)
    return len(words), len(text), rarest, filler, text.rstrip("s").isupper()


def _naming(sense: Sense) -> tuple[float, ...]:
    words = sense.name.split()
    capitals = words[-1][0].isupper() if len(words) > 1 else not sense.name[1:].islower()
    return sense.concept.endswith(")"), len(words), capitals


def _count_columns(found: Candidates, named: NDArray[np.float32]) -> Columns:
    """Return counts only as shares, or capped, so that a model fitted on a small wiki serves a large one."""
    linked, seen = np.array([entry[:2] for entry in found.entries], np.float32)[found.owner].T
    links, inlinks, lower = np.array([(s.links, s.inlinks, s.lower) for s in found.senses], np.float32).T
    share = named / TITLE + 0.01  # Of one link that is added to each phrase, for the senses that it names.
    return {
        "commonness": (links + share / np.bincount(found.owner, share)[found.owner]) / (linked + 1),
        "link_probability": (linked + 0.5) / (seen + SMOOTHING),
        "sense_probability": links / (seen + SMOOTHING),
        "linked": np.minimum(linked, 20),
        "usual_name": (links + 0.5) / (inlinks + 1),
        "inlinks": np.minimum(inlinks, 20),
        "common_noun": (lower + 0.5) / (inlinks + 1),
    }


def _wording(found: Candidates) -> Columns:
    """Return the mean over each use's spots of how they stand in their sentences."""
    by_document: list[list[Spot]] = [[] for _ in found.analyses]
    for document, spots in zip(found.document.tolist(), found.spots, strict=True):
        by_document[document] += spots
    rows = [row for pair in zip(found.analyses, by_document, strict=True) for row in _standing(*pair)]
    counts = np.array([len(spots) for spots in found.spots])
    means = np.add.reduceat(np.array(rows, np.float32), np.cumsum(counts) - counts) / counts[:, None]
    return dict(zip(WORDING, means.T, strict=True)) | {"count": counts.astype(np.float32)}


def _standing(analysis: Analysis, spots: Sequence[Spot]) -> Iterator[tuple[bool, ...]]:
    words, tags = [*analysis.words, BOUNDARY], analysis.tags
    opening = {mention.start for mention in analysis.mentions if mention.opens}
    closing = {mention.stop for mention in analysis.mentions if mention.closes}
    inside = {gap for spot in spots for gap in range(spot.start + 1, spot.stop)}
    within = {(a, b) for _, start, stop, _ in spots if stop - start > 1
              for a in range(start, stop) for b in range(a + 1, stop + 1) if b - a < stop - start}  # fmt: skip
    # A capital tells of a name only where nothing else calls for one.
    capital = [
        place > analysis.title_stop and words[place - 1] != BOUNDARY and word[0].isupper()
        for place, word in enumerate(words)
    ]
    for _, start, stop, cut in spots:
        yield (
            capital[stop - 1],
            words[stop - 1].islower(),
            tags[stop - 1] in "NS",
            tags[stop - 1] == "J",
            start in opening,
            stop in closing,
            (start, stop) in within,
            start in inside or stop in inside,
            cut > 0,
            capital[start - 1] or capital[stop],
        )
