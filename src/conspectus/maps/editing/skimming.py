"""A quick reading of documents: their words and meaning, without the sentences and phrases of a full analysis."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from conspectus.documents import Document
from conspectus.text import languages
from conspectus.text.analysis import BOUNDARY, Analysis
from conspectus.text.space import Space
from conspectus.text.tokens import tokenize
from conspectus.text.variants import stems

OPENING = 20_000  # Characters. What a long text is about shows by then.
LONGEST_ACRONYM = 5


class Skim:
    """Some documents, in order."""

    def __init__(self, documents: Sequence[Document]) -> None:
        samples = [f"{one.text[: languages.SAMPLE_CHARACTERS]} {one.title}" for one in documents]
        self.analyses = [_words(*pair) for pair in zip(documents, languages.detect_all(samples), strict=True)]

    def __len__(self) -> int:
        return len(self.analyses)

    @cached_property
    def space(self) -> Space:
        """The documents' meanings and stems."""
        return Space.of(self.analyses)

    def mentions(self, phrases: Iterable[str]) -> NDArray[np.int64]:
        """Count each document's mentions of the phrases, however inflected. One in the title counts twice."""
        counts = np.zeros(len(self), np.int64)
        for phrase in phrases:
            if words := tokenize(phrase)[0]:
                counts += self._as_written(phrase) if _is_acronym(words) else self._by_stems(words)
        return counts

    def _by_stems(self, words: list[str]) -> list[int]:
        wanted = {code: _stemmed(words, code) for code in {analysis.language for analysis in self.analyses}}
        return [text.count(wanted[own.language]) for text, own in zip(self._stemmed, self.analyses, strict=True)]

    def _as_written(self, acronym: str) -> list[int]:
        """Letter case tells WHO from who."""
        return [text.count(f" {acronym} ") + text.count(f" {acronym}s ") for text in self._written]

    @cached_property
    def _stemmed(self) -> list[str]:
        return [_stemmed(own.words[: own.title_stop] + own.words, own.language) for own in self.analyses]

    @cached_property
    def _written(self) -> list[str]:
        return [" ".join([*own.words[: own.title_stop], *own.words, ""]).replace("-", " ") for own in self.analyses]


def _words(document: Document, language: str) -> Analysis:
    title = [BOUNDARY, *tokenize(document.title)[0]]
    words = [*title, BOUNDARY, *tokenize(document.text[:OPENING])[0]]
    return Analysis(document, language, words, "", len(title), [], [], {})


def _stemmed(words: Sequence[str], language: str) -> str:
    return " ".join(["", *(stem for word in words for stem in stems(word, language)), ""])


def _is_acronym(words: Sequence[str]) -> bool:
    return len(words) == 1 and words[0].isalpha() and words[0].isupper() and len(words[0]) <= LONGEST_ACRONYM
