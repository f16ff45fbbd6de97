"""Which terms the training documents most like a new one were given (Henß 5.3.4, neighbourhood features)."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from conspectus.keyphrases.candidates.batch import LEAD_WORDS, Array, Columns, tally
from conspectus.text import languages
from conspectus.text.analysis import Analysis
from conspectus.text.variants import stems

PROFILE_STEMS = 600
NEAREST = 15
PENALTY = 0.7

Profile = dict[str, int]


def profile(analysis: Analysis) -> Profile:
    """Return the counts of a document's commonest stems, with its title and its lead counted again."""
    words, language, counts = analysis.words, analysis.language, Counter[str]()
    for word, count in Counter(words + words[:LEAD_WORDS] + words[: analysis.title_stop] * 2).items():
        if len(word) > 1 and word[0].isalpha() and word.lower() not in languages.get(language).function_words:
            for stem in stems(word, language):
                counts[stem] += count
    return dict(counts.most_common(PROFILE_STEMS))


class Neighbours:
    """Training documents as tf-idf vectors. `terms` gives the numbers of each one's terms, out of `count`."""

    def __init__(self, profiles: Sequence[Profile], terms: Sequence[Sequence[int]], count: int) -> None:
        spread = Counter(stem for own in profiles for stem in own)
        self.columns = {stem: column for column, stem in enumerate(spread)}
        self.idf = np.log((1 + len(profiles)) / np.array([*spread.values()]))
        self.vectors = self._vectors(profiles).T.tocsr()
        rows = np.repeat(np.arange(len(terms)), [len(own) for own in terms])
        self.assigned = tally(rows, np.array([term for own in terms for term in own], int), (len(terms), count))
        self.usual = self.assigned.mean(axis=0)
        self.inverse = np.linalg.inv((self.vectors.T @ self.vectors).toarray() + PENALTY * np.eye(len(profiles)))

    def describe(self, profiles: Sequence[Profile]) -> Columns:
        """Return features by name, each with a row for every profile and a column for every term."""
        similarity = (self._vectors(profiles) @ self.vectors).toarray()
        farthest = np.sort(similarity, axis=1)[:, -NEAREST:][:, :1]
        votes = np.where(similarity >= farthest, similarity, 0) ** 2
        # Kernel ridge regression: a linear classifier for each term, all fitted by one inverse.
        weights = similarity @ self.inverse
        return {
            "regression": weights @ self.assigned + np.outer(1 - weights.sum(axis=1), self.usual),
            "neighbour_votes": (votes / (votes.sum(axis=1, keepdims=True) + 1e-9)) @ self.assigned,
            "nearest_user": self._nearest_user(similarity),
        }

    def _nearest_user(self, similarity: Array) -> Array:
        nearest, (documents, terms) = np.zeros((len(similarity), self.assigned.shape[1])), self.assigned.nonzero()
        for row, own in zip(nearest, similarity, strict=True):
            np.maximum.at(row, terms, own[documents])
        return nearest

    def _vectors(self, profiles: Sequence[Mapping[str, int]]) -> sparse.csr_array:
        known = self.columns
        cells = [
            (n, known[stem], uses) for n, own in enumerate(profiles) for stem, uses in own.items() if stem in known
        ]
        row, column, count = np.array(cells, int).reshape(-1, 3).T
        weight = (1 + np.log(count)) * self.idf[column]
        weight /= np.sqrt(np.bincount(row, weight**2))[row]
        return sparse.csr_array((weight, (row, column)), shape=(len(profiles), len(known)))
