"""The sentences that a map shows: one for each document, and a few for each topic."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conspectus.summaries import model
from conspectus.summaries.batch import Numbers, make_batch
from conspectus.summaries.leaning import is_leaning
from conspectus.summaries.ranker import SAME_STATEMENT
from conspectus.summaries.words import stem_words, words_of
from conspectus.text import languages
from conspectus.text.analysis import Analysis

DOCUMENTS_AT_ONCE = 500
CONSIDERED = 20  # The most typical sentences of a topic, among which distinct ones are sought.
MOST_TERMS = 32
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
    words = [words_of(text, analysis.language) for text, analysis in zip(summaries, analyses, strict=True)]
    titles = [words_of(analysis.document.title, analysis.language) for analysis in analyses]
    terms, weights = _vectors([*words, *titles], [analysis.language for analysis in analyses] * 2)
    ease, size = np.array(list(map(_ease, summaries, words))), terms.max(initial=0) + 1
    found = []
    for topic in topics:
        members = np.array([member for member in sorted(topic) if summaries[member]], np.int64)
        everything = np.concatenate([members, members + len(words)])
        centre = np.bincount(terms[everything].ravel(), weights[everything].ravel(), size)
        # A sentence's cosine with itself is 1, and says nothing of the topic.
        typical = np.maximum((centre[terms[members]] * weights[members]).sum(axis=1) - 1, 1e-3) * ease[members]
        best = np.argsort(-typical, kind="stable")[:CONSIDERED]
        rows, vectors = members[best], np.zeros((len(best), size), np.float32)
        np.put_along_axis(vectors, terms[rows], weights[rows], axis=1)
        chosen = rows[_distinct(typical[best], vectors, count)] if len(rows) else ()
        found.append([Quotation(summaries[row], analyses[row].document.id) for row in chosen])
    return found


def _vectors(texts: Sequence[list[str]], codes: Sequence[str]) -> tuple[Numbers, Numbers]:
    """Return each text's terms, numbered from 1 and padded with 0, and their idf weights, scaled to length 1."""
    numbers: dict[str, int] = {}
    terms = np.zeros((len(texts), MOST_TERMS), np.int32)
    for row, words, language in zip(terms, texts, codes, strict=True):
        stems = dict.fromkeys(stem_words(_content(words, language)[:MOST_TERMS], language))
        row[: len(stems)] = [numbers.setdefault(stem, len(numbers) + 1) for stem in stems]
    weights = np.log1p(len(texts) / np.bincount(terms.ravel())[terms]) * (terms > 0)
    return terms, weights / np.maximum(np.linalg.norm(weights, axis=1, keepdims=True), 1e-9)


def _content(words: list[str], language: str) -> list[str]:
    own = languages.get(language)
    is_filler = own.word_list("fillers").__contains__ if own.has_models else own.is_filler
    return [word for word in words if word not in own.function_words and not is_filler(word)]


def _ease(text: str, words: list[str]) -> float:
    """Return how well a sentence reads out of its context: 1 at best, and 0 for none."""
    if not words:
        return 0.0
    return (0.5 if is_leaning(text, words) else 1) * min(1, len(words) / EASY_WORDS[0], EASY_WORDS[1] / len(words))


def _distinct(typical: Numbers, vectors: Numbers, count: int) -> list[int]:
    """Return the first sentence, and the next most typical that say something else."""
    chosen = [0]
    while len(chosen) < count:
        repetition = (vectors[chosen] @ vectors.T).max(axis=0)
        merit = np.where(repetition < SAME_STATEMENT, typical / typical[0] - VARIETY * repetition, -np.inf)
        merit[chosen] = -np.inf
        if merit.max() == -np.inf:
            break
        chosen.append(int(merit.argmax()))
    return chosen
