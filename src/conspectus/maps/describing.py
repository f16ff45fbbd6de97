"""What a map says beside its names: keyphrases and a sentence for each document, and typical ones for each topic."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conspectus import progress
from conspectus.keyphrases import find_keyphrases
from conspectus.maps.corpus import Corpus
from conspectus.maps.graph import Members
from conspectus.summaries.in_maps import one_sentence_summaries, topic_sentences
from conspectus.text.analysis import Analysis
from conspectus.text.preferences import Preferences
from conspectus.text.variants import phrase_key
from conspectus.text.vectors import Vectors

KEYPHRASES_OF_A_DOCUMENT = 8
KEYPHRASES_OF_A_TOPIC = 8
CENTRAL = 3
NEAR_COPY = 0.92  # Two documents this alike are versions of one work.


class Description(NamedTuple):
    """A document's keyphrases, as keys, texts and scores, its sentence and its language."""

    keys: list[str]
    texts: list[str]
    scores: list[float]
    summary: str
    language: str


def describe(analyses: Sequence[Analysis], preferences: Preferences) -> list[Description]:
    """Return the description of each document."""
    progress.report("Choosing keyphrases")
    keyphrases = [own[:KEYPHRASES_OF_A_DOCUMENT] for own in find_keyphrases(analyses, preferences)]
    progress.report("Summarising")
    return [
        Description(
            [phrase_key(one.text.split(), analysis.language) for one in own],
            [one.text for one in own],
            [round(one.score, 3) for one in own],
            summary,
            analysis.language,
        )
        for analysis, own, summary in zip(analyses, keyphrases, one_sentence_summaries(analyses), strict=True)
    ]


class Descriptions:
    """The keyphrases and summaries of a corpus, and of any texts that are added after it."""

    def __init__(self, corpus: Corpus, preferences: Preferences) -> None:
        self.corpus = corpus
        self.ids: list[list[str]] = []
        self.keys: list[list[str]] = []
        self.scores: list[list[float]] = []
        self.summaries: list[str] = []
        self.languages: list[str] = []
        self.spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.add(corpus.ids, describe(corpus.analyses, preferences))

    def add(self, ids: Sequence[list[str]], descriptions: Sequence[Description]) -> None:
        """Take in more texts, each with the ids of the documents that have it."""
        self.ids += ids
        for keys, texts, scores, summary, language in descriptions:
            self.keys.append(keys)
            self.scores.append(scores)
            self.summaries.append(summary)
            self.languages.append(language)
            for key, text in zip(keys, texts, strict=True):
                self.spellings[key][text] += 1

    def of_documents(self) -> dict[str, dict[str, Any]]:
        """Return each document's new fields by its id. A keyphrase is spelled alike in all, so one finds the rest."""
        found: dict[str, dict[str, Any]] = {}
        for ids, keys, scores, summary in zip(self.ids, self.keys, self.scores, self.summaries, strict=True):
            listed = [{"text": self.text(key), "score": score} for key, score in zip(keys, scores, strict=True)]
            found |= {id_: {"keyphrases": listed, "summary": summary} for id_ in ids}
        return found

    def of_topics(self, members: Members, names: Sequence[str], contrasts: Vectors) -> list[dict[str, Any]]:
        """Return each topic's typical keyphrases, its most central documents and a few sentences."""
        positions = [np.flatnonzero(row) for row in members]
        sentences = topic_sentences(self.corpus.analyses, self.summaries, [own.tolist() for own in positions])
        return [
            {
                "keyphrases": self.typical(own, name),
                "central": [self.corpus.ids[position][0] for position in central(own, contrasts)],
                "sentences": [quotation._asdict() for quotation in quotations],
            }
            for own, name, quotations in zip(positions, names, sentences, strict=True)
        ]

    def text(self, key: str) -> str:
        """Return a keyphrase's commonest spelling."""
        return self.spellings[key].most_common(1)[0][0]

    def typical(self, positions: NDArray[np.int64], name: str) -> list[str]:
        """Return the keyphrases that many of these documents have, and few of the others."""
        counts = Counter(key for position in positions for key in self.keys[position])
        counts.pop(phrase_key(name.split(), self.languages[positions[0]]), None)
        telling = {key: (count - 0.9) * count / self.spellings[key].total() for key, count in counts.items()}
        return [self.text(key) for key in sorted(telling, key=lambda key: -telling[key])[:KEYPHRASES_OF_A_TOPIC]]


def central(positions: NDArray[np.int64], contrasts: Vectors) -> list[int]:
    """Return the documents nearest to their group's centre, without near copies of each other."""
    chosen: list[int] = []
    for position in positions[np.argsort(-contrasts[positions] @ contrasts[positions].sum(axis=0), kind="stable")]:
        if not (contrasts[chosen] @ contrasts[position] > NEAR_COPY).any():
            chosen.append(int(position))
        if len(chosen) == CENTRAL:
            break
    return chosen
