"""Rebuild the model of labels' confidence: `python -m benchmarks.training.labels [PACK]`.

A name is right or wrong for one of people's subjects as `benchmarks.confidence` says. The lessons are the names of
those subjects' own documents, and of the candidate topics that come near them; no name is right for a false group.

Run it again whenever the terms, the model of names or the selector change. The poster's part is refitted only with
PACK, which is built from the Wikipedia slice; it depends on none of them.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from benchmarks import subjects as data
from benchmarks.confidence import NEAR, are_right
from benchmarks.data import DATA, MODELS
from conspectus.data.documents import Document
from conspectus.knowledge import Knowledge, open_knowledge
from conspectus.labels import naming
from conspectus.labels.collecting import collect_terms
from conspectus.labels.confidence import support
from conspectus.labels.confidence.model import Model, Rater
from conspectus.labels.confidence.ratings import read_ratings
from conspectus.labels.confidence.training import GOOD, Rated, fit_rater
from conspectus.labels.groups.labelling import possible_names
from conspectus.labels.judging import Hearing, refitted
from conspectus.labels.naming import Name
from conspectus.labels.poster import labelling as poster
from conspectus.labels.terms import Terms
from conspectus.learning.calibration import Densities
from conspectus.learning.trees import Forest, fit_forest
from conspectus.maps.building import USUAL_TOPICS, Draft
from conspectus.maps.reader import Reader
from conspectus.maps.scoring import f1_matrix
from conspectus.maps.selectors import load_selector
from conspectus.text.analysis import Analysis, analyse_all
from conspectus.text.encoders import DEFAULT, STATIC, open_encoder
from conspectus.text.preferences import Preferences

RATINGS = DATA / "labels" / "topics.jsonl.gz"
BLENDS, BLENDED = 4, 4
STRAYS, OTHER_CANDIDATES = 2, 60
WEIGHTS = {"chosen": 1.0, "candidate": 0.3, "true": 0.4, "stray": 0.1, "shuffled": 0.1, "blend": 0.1}


class Sorted(NamedTuple):
    """A collection with the subjects that people sorted it into."""

    family: str
    analyses: list[Analysis]
    terms: Terms
    names: list[str]
    subjects: np.ndarray


def sorted_documents(split: str) -> Iterator[tuple[str, list[Document], list[str], np.ndarray]]:
    """Yield each collection of a split: its family, documents, subjects and their marks."""
    for one in data.labelled(split):
        marks = np.array([np.isin([document.id for document in one.collection], ids) for ids in one.subjects.values()])
        yield one.family, list(one.collection), list(one.subjects), marks


def collections(split: str) -> Iterator[Sorted]:
    """Yield those collections with their terms."""
    for family, documents, names, marks in sorted_documents(split):
        analyses = analyse_all(documents, "en")
        yield Sorted(family, analyses, collect_terms(analyses, Preferences()), names, marks)


def blends(subjects: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Return groups like a clustering's leftovers: a few documents from each of several subjects."""
    groups = np.zeros((BLENDS, subjects.shape[1]), bool)
    for group in groups:
        each = random.integers(2, 12)
        for subject in random.permutation(subjects)[:BLENDED]:
            group[random.permutation(np.flatnonzero(subject))[:each]] = True
    return groups


def strays(group: np.ndarray, terms: Terms, random: np.random.Generator) -> list[Name]:
    """Return good headings that are true of a few of a group's documents, as the name of a swollen topic is."""
    shared = terms.loosely @ group
    rows = np.flatnonzero((shared > 1) & (2 * shared > terms.loosely.sum(axis=1)) & (terms.quality > 0.7))
    return [Name((int(row),), 0.0) for row in random.permutation(rows)[:STRAYS]]


def lessons(one: data.Labelled, draft: Draft, rater: Rater, random: np.random.Generator) -> Iterator[tuple]:
    """Yield the features, the answers and the weights of names, for each kind of group."""
    terms, graph = draft.terms, draft.graph
    subjects = np.array([draft.corpus.marks(ids) for ids in one.subjects.values()])
    found = {"true": subjects, "shuffled": random.permutation(subjects, axis=1), "blend": blends(subjects, random)}
    cases = {kind: (groups, possible_names(groups, terms)) for kind, groups in found.items()}
    given = {"stray": (subjects, [strays(group, terms, random) for group in subjects])}
    near = set(np.flatnonzero(f1_matrix(graph.covered, subjects).max(axis=1) >= NEAR).tolist())
    chosen = near & set(draft.choose(load_selector("learned"), USUAL_TOPICS))
    others = random.permutation(sorted(near - chosen))[:OTHER_CANDIDATES].tolist()
    for kind, own in {"chosen": sorted(chosen), "candidate": others}.items():
        given[kind] = graph.covered[own], [[Name((draft.field.candidates[row].term,), 0.0)] for row in own]
    for kind, (groups, names) in given.items():
        ranked = zip(names, naming.rank_names(groups, terms), strict=True)
        cases[kind] = groups, [[refitted(name, rivals) for name in own] for own, rivals in ranked]
    for kind, (groups, names) in cases.items():
        if any(names):
            standing = (f1_matrix(groups, subjects) >= NEAR) & (kind not in ("shuffled", "blend"))
            answers = [
                rightness(list(compress(one.subjects, marks)), own, terms)
                for marks, own in zip(standing, names, strict=True)
            ]
            by_rank = np.concatenate([1 / np.arange(1, len(own) + 1) for own in names])
            yield Hearing.of(groups, names, terms).features(rater), np.concatenate(answers), by_rank * WEIGHTS[kind]


def rightness(subjects: Sequence[str], names: Sequence[Name], terms: Terms) -> np.ndarray:
    """Mark the names that are right for any of the subjects."""
    texts = [naming.spelled(name, terms)[0] for name in names]
    return np.any([np.zeros(len(texts)), *(are_right(subject, texts) for subject in subjects if texts)], axis=0)


def fit_support(rater: Rater) -> Forest:
    """Return the model that judges a name by its group's documents. Better evidence never lowers a confidence."""
    random, readers = np.random.default_rng(0), [Reader(open_encoder(name)) for name in (DEFAULT, STATIC)]
    pairs = [(one, reader) for n, one in enumerate(data.labelled("train")) for reader in readers[: 1 + n % 2]]
    parts = (part for one, reader in pairs for part in lessons(one, one.draft(reader), rater, random))
    features, answers, weights = map(np.concatenate, zip(*parts, strict=True))
    return fit_forest(features, answers, objective="cross_entropy", weights=weights, trees=250, learning_rate=0.04,
                      num_leaves=8, feature_fraction=0.4,
                      monotone_constraints=[int(name in support.RISING) for name in support.FEATURES])  # fmt: skip


def with_articles(rated: Sequence[Rated], knowledge: Knowledge) -> Iterator[tuple[int, dict[str, str], list[bool]]]:
    """Yield the number of each topic with labels whose article has text, these texts, and which labels are good."""
    for number, one in enumerate(rated):
        if texts := poster.articles(one.topic.labels, knowledge):
            yield number, texts, [rating.mean >= GOOD for rating in one.ratings if rating.text in texts]


def fit_poster(rated: Sequence[Rated], pack: str) -> Densities:
    """Return the poster's confidence model."""
    scores, good = [], []
    with open_knowledge(pack) as knowledge:
        for number, texts, marks in with_articles(rated, knowledge):
            scores += poster.two_tier_scores(rated[number].terms, list(texts.values()), knowledge)
            good += marks
    return Densities.fit(scores, good)


if __name__ == "__main__":
    ratings = read_ratings([RATINGS])
    densities = fit_poster(ratings, sys.argv[1]) if sys.argv[1:] else Model.load().poster
    judge = replace(fit_rater(ratings, open_encoder(DEFAULT)), encoder=None)  # Maps judge without it.
    model = Model(judge, fit_support(judge), densities)
    model.save(MODELS / "labels.model")
