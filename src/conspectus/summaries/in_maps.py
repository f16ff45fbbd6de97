"""The sentences that a map shows: one for each document, and a few for each topic."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from conspectus.summaries import model
from conspectus.summaries.batch import Numbers, make_batch
from conspectus.summaries.features import unit_rows
from conspectus.summaries.leaning import is_leaning
from conspectus.summaries.words import stem_words, words_of
from conspectus.text.analysis import Analysis
from conspectus.text.lexicon import function_words, word_list

DOCUMENTS_AT_ONCE = 500
CONSIDERED = 20  # The most typical sentences of a topic, among which distinct ones are sought.
SAME_STATEMENT = 0.6
VARIETY = 0.5  # How much similarity to a chosen sentence counts against similarity to the topic.
EASY_WORDS = (8, 40)  # A sentence outside this range says too little, or is hard to take in at a glance.


class Quotation(NamedTuple):
    """A sentence, and the id of the document that it is from."""

    text: str
    document: str


def one_sentence_summaries(analyses: Sequence[Analysis]) -> list[str]:
    """Return each document's best sentence, or "" where it has no whole one."""
    found = []
    for start in range(0, len(analyses), DOCUMENTS_AT_ONCE):
        batch = make_batch(analyses[start : start + DOCUMENTS_AT_ONCE])
        worth = model.load().rate(batch)[0] if batch.sentences else np.zeros(0)
        for rows in map(batch.rows, range(len(batch))):
            found.append(batch.sentences[rows][worth[rows].argmax()].text if rows.stop > rows.start else "")
    return found


def topic_sentences(
    analyses: Sequence[Analysis], summaries: Sequence[str], topics: Sequence[Sequence[int]], count: int = 3
) -> list[list[Quotation]]:
    """Return up to `count` distinct sentences for each topic, which is given as positions among the analyses.

    They are the one-sentence `summaries` that share most with the topic's other summaries and titles, each from
    another document, the most typical first.
    """
    words = [words_of(summary) for summary in summaries]
    titles = [words_of(analysis.document.title) for analysis in analyses]
    vectors = _vectors([*words, *titles], [analysis.language for analysis in analyses] * 2)
    said, known = vectors[: len(words)], vectors[: len(words)] + vectors[len(words) :]
    ease, own = np.array(list(map(_ease, summaries, words))), (said * known).sum(axis=1)
    found = []
    for topic in topics:
        members = np.array(sorted(topic), np.int64)
        sentences = said[members]
        typical = (sentences @ (np.ones(len(members)) @ known[members]) - own[members] + 1e-3) * ease[members]
        best = [place for place in np.argsort(-typical, kind="stable")[:CONSIDERED] if ease[members[place]]]
        chosen = _distinct(typical[best], sentences[best], count) if best else []
        found.append([Quotation(summaries[row], analyses[row].document.id) for row in members[best][chosen]])
    return found


def _vectors(texts: Sequence[list[str]], languages: Sequence[str]) -> sparse.csr_array:
    """Return a tf-idf vector of length 1 for each list of words."""
    numbers: dict[str, int] = {}
    columns = [
        {numbers.setdefault(stem, len(numbers)): 1 for stem in stem_words(_content(words, language), language)}
        for words, language in zip(texts, languages, strict=True)
    ]
    flat = np.array([number for row in columns for number in row], np.int64)
    weights = np.log(1 + len(texts) / np.maximum(np.bincount(flat), 1))[flat]
    ends = np.cumsum([0, *map(len, columns)])
    return unit_rows(sparse.csr_array((weights, flat, ends), shape=(len(texts), len(numbers))))


def _content(words: list[str], language: str) -> list[str]:
    function, fillers = function_words(language), word_list(f"{language}-fillers")
    return [word for word in words if word not in function and word not in fillers]


def _ease(text: str, words: list[str]) -> float:
    """Return how well a sentence reads out of its context: 1 at best, and 0 for none."""
    if not words:
        return 0.0
    return (0.5 if is_leaning(text, words) else 1) * min(1, len(words) / EASY_WORDS[0], EASY_WORDS[1] / len(words))


def _distinct(typical: Numbers, vectors: sparse.csr_array, count: int) -> list[int]:
    """Return the first sentence, and the next most typical that say something else."""
    chosen, dense = [0], vectors.toarray()
    while len(chosen) < count:
        repetition = (dense[chosen] @ dense.T).max(axis=0)
        merit = np.where(repetition < SAME_STATEMENT, typical / typical[0] - VARIETY * repetition, -np.inf)
        merit[chosen] = -np.inf
        if merit.max() == -np.inf:
            break
        chosen.append(int(merit.argmax()))
    return chosen
