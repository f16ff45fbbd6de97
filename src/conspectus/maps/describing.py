"""What a map says beside its names: keyphrases and a sentence for each document, and typical ones for each topic."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conspectus import progress
from conspectus.keyphrases import find_keyphrases
from conspectus.maps.corpus import Corpus
from conspectus.maps.graph import Members
from conspectus.summaries.in_maps import one_sentence_summaries, topic_sentences
from conspectus.text.preferences import Preferences
from conspectus.text.variants import phrase_key
from conspectus.text.vectors import Vectors

KEYPHRASES_OF_A_DOCUMENT = 8
KEYPHRASES_OF_A_TOPIC = 8
CENTRAL = 3
NEAR_COPY = 0.92  # Two documents this alike are versions of one work.


class Descriptions:
    """The keyphrases and summaries of a corpus."""

    def __init__(self, corpus: Corpus, preferences: Preferences) -> None:
        self.corpus = corpus
        progress.report("Choosing keyphrases")
        self.keyphrases = [own[:KEYPHRASES_OF_A_DOCUMENT] for own in find_keyphrases(corpus.analyses, preferences)]
        progress.report("Summarising")
        self.summaries = one_sentence_summaries(corpus.analyses)
        self.spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.keys: list[list[str]] = []
        for analysis, own in zip(corpus.analyses, self.keyphrases, strict=True):
            self.keys.append([phrase_key(keyphrase.text.split(), analysis.language) for keyphrase in own])
            for key, keyphrase in zip(self.keys[-1], own, strict=True):
                self.spellings[key][keyphrase.text] += 1

    def of_documents(self) -> dict[str, dict[str, Any]]:
        """Return each document's new fields by its id. A keyphrase is spelled alike in all, so that one finds the rest."""
        found: dict[str, dict[str, Any]] = {}
        for ids, keys, own, summary in zip(self.corpus.ids, self.keys, self.keyphrases, self.summaries, strict=True):
            listed = [
                {"text": self._text(key), "score": round(one.score, 3)} for key, one in zip(keys, own, strict=True)
            ]
            found |= dict.fromkeys(ids, {"keyphrases": listed, "summary": summary})
        return found

    def of_topics(self, members: Members, names: Sequence[str], contrasts: Vectors) -> list[dict[str, Any]]:
        """Return each topic's typical keyphrases, its most central documents and a few sentences."""
        positions = [np.flatnonzero(row) for row in members]
        sentences = topic_sentences(self.corpus.analyses, self.summaries, [own.tolist() for own in positions])
        return [
            {
                "keyphrases": self._typical(own, name),
                "central": [self.corpus.ids[position][0] for position in central(own, contrasts)],
                "sentences": [quotation._asdict() for quotation in quotations],
            }
            for own, name, quotations in zip(positions, names, sentences, strict=True)
        ]

    def _text(self, key: str) -> str:
        return self.spellings[key].most_common(1)[0][0]

    def _typical(self, positions: NDArray[np.int64], name: str) -> list[str]:
        """Return the keyphrases that many of these documents have, and few of the others."""
        counts = Counter(key for position in positions for key in self.keys[position])
        counts.pop(phrase_key(name.split(), self.corpus.analyses[positions[0]].language), None)
        telling = {key: (count - 0.9) * count / self.spellings[key].total() for key, count in counts.items()}
        return [self._text(key) for key in sorted(telling, key=lambda key: -telling[key])[:KEYPHRASES_OF_A_TOPIC]]


def central(positions: NDArray[np.int64], contrasts: Vectors) -> list[int]:
    """Return the documents nearest to their group's centre, without near copies of each other."""
    chosen: list[int] = []
    for position in positions[np.argsort(-contrasts[positions] @ contrasts[positions].sum(axis=0), kind="stable")]:
        if not (contrasts[chosen] @ contrasts[position] > NEAR_COPY).any():
            chosen.append(int(position))
        if len(chosen) == CENTRAL:
            break
    return chosen
