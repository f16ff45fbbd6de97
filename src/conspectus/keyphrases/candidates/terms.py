"""Finding a vocabulary's terms in a text by their stems: in any order within a sentence, or inside a compound."""

from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from conspectus.keyphrases.candidates.batch import Array, Batch, Columns, numbered, tally
from conspectus.keyphrases.vocabulary.index import Index
from conspectus.text import languages
from conspectus.text.variants import stems


class _Labels:
    """Which stems each label of an index has, and which term it names."""

    def __init__(self, index: Index) -> None:
        bags = [(term, sorted(bag)) for term, bag in index.bags if bag]
        self.term = np.array([term for term, _ in bags], int)
        self.size = np.array([len(bag) for _, bag in bags], int)
        distinct, self.stem = numbered([stem for _, bag in bags for stem in bag])
        self.numbers = {stem: number for number, stem in enumerate(distinct)}
        self.by_stem = tally(self.stem, np.repeat(np.arange(len(bags)), self.size), (len(distinct), len(bags)))


_labels: WeakKeyDictionary[Index, _Labels] = WeakKeyDictionary()


def describe_terms(batch: Batch, index: Index) -> Columns:
    """Return features by name, each with a row for every document and a column for every term."""
    labels = _labels.get(index) or _labels.setdefault(index, _Labels(index))
    has_stem = _stems_of_words(batch, labels)
    in_sentence = tally(batch.sentence, batch.word, (batch.sentence[-1] + 1, len(batch.words))) @ has_stem
    found = (in_sentence.sign() @ labels.by_stem).tocoo()
    whole = found.data == labels.size[found.col]
    sentence, term = np.divmod(
        np.unique(found.row[whole].astype(int) * len(index.terms) + labels.term[found.col[whole]]), len(index.terms)
    )
    token = np.flatnonzero(batch.is_boundary)[sentence]
    shape, document = (len(batch.analyses), len(index.terms)), batch.document[token]

    def sentences(chosen: Array) -> Array:
        return np.asarray(tally(document[chosen], term[chosen], shape).toarray())

    count, earliness = sentences(token >= 0), np.zeros(shape, np.float32)
    np.maximum.at(earliness, (document, term), (1 / (1 + batch.place[token])).astype(np.float32))
    return {
        "term_sentences": count,
        "term_frequency": count / batch.lengths[:, None].astype(np.float32),
        "term_earliness": earliness,
        "term_in_title": sentences(batch.in_title[token]),
        "term_in_lead": sentences(batch.in_lead[token]),
        "term_stem_uses": _stem_uses(batch.counts(batch.word >= 0) @ has_stem, labels, shape),
        **{f"term_{name}_similarity": meanings @ index.vectors.T for name, meanings in batch.meanings.items()},
    }


def _stem_uses(counts: sparse.csr_array, labels: _Labels, shape: tuple[int, int]) -> Array:
    """Return how much each document uses the stems of each term's best label, wherever they stand."""
    found = (counts.log1p() @ labels.by_stem).tocoo()
    uses = np.zeros(shape, np.float32)
    np.maximum.at(uses, (found.row, labels.term[found.col]), (found.data / labels.size[found.col]).astype(np.float32))
    return uses


def _stems_of_words(batch: Batch, labels: _Labels) -> sparse.csr_array:
    pairs = [
        (row, labels.numbers[stem])
        for row, word in enumerate(batch.words)
        for stem in word_stems(word, batch.language)
        if stem in labels.numbers
    ]
    rows, columns = np.array(pairs, int).reshape(-1, 2).T
    return tally(rows, columns, (len(batch.words), len(labels.numbers)))


@lru_cache(maxsize=50_000)
def word_stems(word: str, language: str) -> frozenset[str]:
    """Return the stems that a word counts for: its own, and those of the words that it joins."""
    own = languages.get(language)
    is_noun = not (own.capitalises_nouns and word.islower())
    inner = [piece for part in word.split("-") for piece in own.constituents(part)] if is_noun else []
    return frozenset(stem for piece in (word, *inner) for stem in stems(piece, language))
