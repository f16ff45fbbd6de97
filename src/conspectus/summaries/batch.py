"""The candidates of many documents, with their terms counted in one matrix so that NumPy does the work once.

A term is a stem within one document. No two documents share one, so no result depends on the company that a
document keeps.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from conspectus.summaries.candidates import Candidate, find_candidates
from conspectus.summaries.words import code, stem_words, words_of
from conspectus.text import languages
from conspectus.text.analysis import Analysis
from conspectus.text.languages.frequencies import RAREST, share

Numbers = NDArray[Any]


@dataclass(frozen=True)
class Terms:
    """For each term: its document, the hash of its stem, and what is known of its word."""

    document: Numbers
    code: Numbers
    rarity: Numbers  # 0 for a function word, up to 6 for a word that everyday text lacks.
    in_title: Numbers
    first: Numbers  # The first sentence that has it, counted within the document.


@dataclass(frozen=True)
class Batch:
    """Sentences in the order of their documents: those of document `n` are `starts[n]` to before `starts[n + 1]`."""

    sentences: list[Candidate]
    starts: Numbers
    document: Numbers
    counts: sparse.csr_array  # Sentences by terms.
    words: Numbers  # The term of each word of each sentence, run together.
    lengths: Numbers
    terms: Terms
    stems: Numbers  # The stem of each term.

    def __len__(self) -> int:
        return len(self.starts) - 1

    def rows(self, document: int) -> slice:
        """Return the place of a document's sentences."""
        return slice(self.starts[document], self.starts[document + 1])

    def total(self, by_term: Numbers) -> Numbers:
        """Return each document's sum of a number that each term has."""
        return np.bincount(self.terms.document, by_term, len(self))

    def best(self, by_sentence: Numbers) -> Numbers:
        """Return, for each sentence, the greatest number that a sentence of its document has."""
        greatest = np.full(len(self), -np.inf)
        np.maximum.at(greatest, self.document, by_sentence)
        return greatest[self.document]


def make_batch(analyses: Sequence[Analysis], wanted: int = 1) -> Batch:
    """Return the batch of the documents, for summaries of `wanted` sentences."""
    found = [find_candidates(analysis, wanted) for analysis in analyses]
    sentences = list(chain.from_iterable(found))
    starts = np.cumsum([0, *map(len, found)])
    document = np.repeat(np.arange(len(found)), np.diff(starts))
    lengths = np.array([len(sentence.words) for sentence in sentences], np.int64)
    row = np.repeat(np.arange(len(sentences)), lengths)
    lexicon = _Lexicon()
    bodies = [
        lexicon.numbers([w for one in own for w in one.words], a.language)
        for a, own in zip(analyses, found, strict=True)
    ]
    titles = [lexicon.numbers(words_of(a.document.title, a.language), a.language) for a in analyses]
    stems, codes, rarity = lexicon.describe()
    entry = np.fromiter(chain.from_iterable(bodies), np.int64)
    keys, first, words = np.unique(document[row] << 32 | codes[entry], return_index=True, return_inverse=True)
    titled = np.repeat(np.arange(len(found)), [len(title) for title in titles]) << 32
    in_title = np.isin(keys, titled | codes[np.fromiter(chain.from_iterable(titles), np.int64)])
    terms = Terms(keys >> 32, codes[entry[first]], rarity[entry[first]], in_title, row[first] - starts[keys >> 32])
    counts = sparse.csr_array((np.ones(len(row)), (row, words)), shape=(len(sentences), len(keys)))
    return Batch(sentences, starts, document, counts, words, lengths, terms, stems[entry[first]])


class _Lexicon:
    """Numbers the distinct words of a batch, so that each is looked up only once."""

    def __init__(self) -> None:
        self.languages: dict[str, dict[str, int]] = {}
        self.size = 0

    def numbers(self, words: list[str], language: str) -> list[int]:
        known = self.languages.setdefault(language, {})
        for word in set(words).difference(known):
            known[word], self.size = self.size, self.size + 1
        return list(map(known.__getitem__, words))

    def describe(self) -> tuple[Numbers, Numbers, Numbers]:
        """Return the stem, its hash and the rarity of each numbered word."""
        stems, codes, rarity = np.empty(self.size, object), np.zeros(self.size, np.int64), np.zeros(self.size)
        for language, known in self.languages.items():
            places, function = list(known.values()), languages.get(language).function_words
            stems[places] = own = stem_words(list(known), language)
            codes[places] = list(map(code, own))
            shares = np.array([1.0 if word in function else share(word, language) or RAREST for word in known])
            rarity[places] = np.maximum(-np.log10(shares) - 1, 0)
        return stems, codes, rarity
