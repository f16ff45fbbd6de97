"""What a map says beside its names: keyphrases and a sentence for each document, and typical ones for each topic."""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conspectus.data.documents import Document, beside_descriptions, is_of_a_map
from conspectus.files import memory
from conspectus.keyphrases import Keyphrase, find_keyphrases
from conspectus.keyphrases.candidates.keywords import own_keywords
from conspectus.summaries.in_maps import one_sentence_summaries
from conspectus.text import languages
from conspectus.text.analysis import Analysis
from conspectus.text.preferences import Preferences
from conspectus.text.tokens import label_words
from conspectus.text.variants import phrase_key
from conspectus.text.vectors import Vectors, unit
from conspectus.work import progress

KEYPHRASES_OF_A_DOCUMENT = 8
KEYPHRASES_OF_A_TOPIC = 8
CENTRAL = 3
NEAR_COPY = 0.92  # Two documents this alike are versions of one work.

Listed = tuple[Sequence[str], Sequence[str], Sequence[float]]


class Description(NamedTuple):
    """A document's keyphrases, as keys, texts and scores, its sentence and its language."""

    keys: Sequence[str]
    texts: Sequence[str]
    scores: Sequence[float]
    summary: str
    language: str

    def shared(self) -> "Description":
        """Return the same, with one copy of a keyphrase for all the documents that have it."""
        return self._replace(keys=tuple(map(sys.intern, self.keys)), texts=tuple(map(sys.intern, self.texts)))


def describe(analyses: Sequence[Analysis], preferences: Preferences) -> list[Description]:
    """Return the description of each document."""
    progress.report("Choosing keyphrases")
    keyphrases = _keyphrases(analyses, Preferences((), preferences.groups))
    rows = [
        row for row, one in enumerate(analyses) if preferences.ignored and _meets(one, keyphrases[row][1], preferences)
    ]
    for row, own in zip(rows, _keyphrases([analyses[row] for row in rows], preferences), strict=True):
        keyphrases[row] = own
    progress.report("Summarising")
    summaries = memory.remembered(analyses, lambda one: ("summary", *_question(one)), one_sentence_summaries)
    return [
        Description(*own, summary, analysis.language)
        for analysis, own, summary in zip(analyses, keyphrases, summaries, strict=True)
    ]


def blank(analysis: Analysis) -> Description:
    """Return the description of a document that nobody will read."""
    return Description((), (), (), "", analysis.language)


def _keyphrases(analyses: Sequence[Analysis], preferences: Preferences) -> list[Listed]:
    lists = memory.digest([preferences.ignored, preferences.groups])
    return memory.remembered(
        analyses,
        lambda one: ("keyphrases", *_question(one), own_keywords(one.document), lists),
        lambda new: list(map(_listed, find_keyphrases(new, preferences), new)),
    )


def _meets(analysis: Analysis, keyphrases: Sequence[str], preferences: Preferences) -> bool:
    """Tell whether the ignore list may change a document's keyphrases. If not, they serve for any list."""
    phrases = (label_words(text, analysis.language) for text in (*keyphrases, *own_keywords(analysis.document)))
    return any(
        preferences.ignores(words, analysis.language) for words in (preferences.reworded(analysis).words, *phrases)
    )


def _question(analysis: Analysis) -> tuple[Any, ...]:
    """The words say which of the text's passages were read."""
    return memory.installation(), analysis.document.title, analysis.document.text, analysis.language, analysis.words


def _listed(keyphrases: list[Keyphrase], analysis: Analysis) -> Listed:
    texts = [one.text for one in keyphrases[:KEYPHRASES_OF_A_DOCUMENT]]
    return (
        [_key(text, analysis.language) for text in texts],
        texts,
        [round(one.score, 3) for one in keyphrases[: len(texts)]],
    )


class Descriptions:
    """Those of the documents with these ids. A keyphrase is spelled alike in all, so that one finds the rest."""

    def __init__(self, ids: Sequence[str], descriptions: Sequence[Description]) -> None:
        self.all, self.rows = descriptions, {id_: row for row, id_ in enumerate(ids)}
        spellings = Counter(pair for own in descriptions for pair in zip(own.keys, own.texts, strict=True))
        self._texts, self._totals = dict[str, str](), Counter[str]()
        for (key, text), count in spellings.most_common():
            self._texts.setdefault(key, text)
            self._totals[key] += count

    def given_to(self, documents: Iterable[Document]) -> tuple[Document, ...]:
        """Return the documents with their keyphrases and summaries. An input's fields of those names get others."""
        return tuple(replace(one, fields=self._fields(one)) if one.id in self.rows else one for one in documents)

    def text(self, key: str) -> str:
        """Return a keyphrase's commonest spelling."""
        return self._texts[key]

    def typical(self, rows: NDArray[np.int64], name: str) -> list[str]:
        """Return the keyphrases that many of these documents have, and few of the others."""
        counts = Counter(chain.from_iterable([self.all[row].keys for row in rows.tolist()]))
        counts.pop(_key(name, self.all[rows[0]].language), None)
        telling = {key: (count - 0.9) * count / self._totals[key] for key, count in counts.items()}
        return [self.text(key) for key in nlargest(KEYPHRASES_OF_A_TOPIC, telling, telling.__getitem__)]

    def _fields(self, document: Document) -> dict[str, Any]:
        own, fields = self.all[self.rows[document.id]], document.fields.items()
        kept = {name if is_of_a_map(document, name) else beside_descriptions(name): value for name, value in fields}
        listed = [{"text": self.text(key), "score": score} for key, score in zip(own.keys, own.scores, strict=True)]
        return kept | {"keyphrases": listed, "summary": own.summary}


def _key(text: str, language: str) -> str:
    return phrase_key(label_words(text, language) if languages.get(language).cuts_words else text.split(), language)


def central(rows: NDArray[np.int64], vectors: Vectors, mean: Vectors) -> list[int]:
    """Return the documents nearest to their group's centre as it departs from a mean, without near copies."""
    chosen: list[int] = []
    contrasts = unit(vectors[rows] - mean)
    for place in np.argsort(-contrasts @ contrasts.sum(axis=0), kind="stable"):
        if not (contrasts[chosen] @ contrasts[place] > NEAR_COPY).any():
            chosen.append(int(place))
        if len(chosen) == CENTRAL:
            break
    return [int(row) for row in rows[chosen]]
