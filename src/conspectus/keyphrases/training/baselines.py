"""Simple ways to pick keyphrases, for a model to be compared with (Henß 5.4.3)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from conspectus.keyphrases.candidates.batch import Array, Batch, batches, tally
from conspectus.keyphrases.candidates.keywords import own_keywords
from conspectus.keyphrases.candidates.phrases import Phrases, find_phrases
from conspectus.keyphrases.training.examples import Example
from conspectus.text.analysis import Analysis

WINDOW = 10  # Words within which TextRank links two phrases.
DAMPING, ROUNDS = 0.85, 20
KEA_BINS = 8


def baselines(taught: Sequence[Example], analyses: Sequence[Analysis]) -> dict[str, list[list[str]]]:
    """Return each method's ranked phrases for each document. Some methods learn from the `taught` examples."""
    everyone = chain(analyses, (example.analysis for example in taught))
    spread = Counter(key for analysis in everyone for key in {mention.key for mention in analysis.mentions})
    total = len(taught) + len(analyses)
    kea = _Kea(taught, spread, total) if taught else None
    ranked: dict[str, list[list[str]]] = {}
    for batch in batches(analyses):
        phrases = find_phrases(batch, {})
        tfidf, place, _ = features = _kea_features(batch, phrases, spread, total)
        scores = {"first phrases": -place, "frequency": phrases.count, "tf-idf": tfidf}
        scores |= {"TextRank": _textrank(batch, phrases)} | ({"Kea": kea.score(features)} if kea else {})
        for name, values in scores.items():
            ranked.setdefault(name, []).extend(_texts(batch, phrases, values))
    if taught:
        usual = Counter(text for example in taught for text in example.keyphrases)
        ranked["commonest keyphrases"] = [[text for text, _ in usual.most_common(100)]] * len(analyses)
    if any(keywords := [own_keywords(analysis.document) for analysis in analyses]):
        ranked["own keywords"] = keywords
    return ranked


class _Kea:
    """Naive Bayes over tf-idf, first place and length, each cut into bins."""

    def __init__(self, taught: Sequence[Example], spread: Counter[str], total: int) -> None:
        examples, features, chosen = iter(taught), [], list[bool]()
        for batch in batches(example.analysis for example in taught):
            phrases, wanted = find_phrases(batch, {}), [next(examples).answers() for _ in batch.analyses]
            features.append(_kea_features(batch, phrases, spread, total))
            chosen += [key in wanted[n] for n, key in zip(phrases.document, phrases.keys, strict=True)]
        values, right = np.hstack(features), np.array(chosen, bool)
        usual = values[:, right] if right.any() else np.zeros((len(values), 1))
        self.edges = np.quantile(usual, np.arange(1, KEA_BINS) / KEA_BINS, axis=1).T
        counts = [
            [np.bincount(own[side], minlength=KEA_BINS) + 1 for side in (right, ~right)] for own in self._bins(values)
        ]
        self.odds = [np.log(yes / no) for yes, no in counts]

    def score(self, features: Array) -> Array:
        return np.asarray(sum(odds[own] for odds, own in zip(self.odds, self._bins(features), strict=True)))

    def _bins(self, features: Array) -> list[Array]:
        return [np.searchsorted(edges, values) for edges, values in zip(self.edges, features, strict=True)]


def _kea_features(batch: Batch, phrases: Phrases, spread: Counter[str], total: int) -> Array:
    idf = np.log((total + 1) / np.array([spread[key] or 1 for key in phrases.keys]))
    start, stop, length = phrases.start[phrases.first], phrases.stop[phrases.first], batch.lengths[phrases.document]
    return np.array([phrases.count / length * idf, batch.place[start] / length, stop - start])


def _textrank(batch: Batch, phrases: Phrases) -> Array:
    """Return the PageRank of each phrase, linked to those whose mentions begin near its own."""
    shape = (len(phrases.keys), len(batch.tokens))
    near = phrases.start[:, None] + np.arange(1, WINDOW)
    mention, step = np.nonzero(batch.sentence[near.clip(0, shape[1] - 1)] == batch.sentence[phrases.start, None])
    links = tally(phrases.phrase[mention], near[mention, step], shape) @ tally(phrases.phrase, phrases.start, shape).T
    links = (links + links.T).sign()
    rank, degree = np.ones(shape[0]), np.maximum(links.sum(axis=1), 1)
    for _ in range(ROUNDS):
        rank = 1 - DAMPING + DAMPING * (links @ (rank / degree))
    return rank


def _texts(batch: Batch, phrases: Phrases, scores: Array, most: int = 100) -> Iterator[list[str]]:
    for document in range(len(batch.analyses)):
        own = np.flatnonzero(phrases.document == document)
        best = phrases.first[own[np.argsort(-scores[own], kind="stable")[:most]]]
        yield [" ".join(batch.tokens[phrases.start[n] : phrases.stop[n]]) for n in best]
