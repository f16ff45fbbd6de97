"""Rebuild the model of labels' confidence: `python -m benchmarks.training.labels [PACK]`.

Run it again whenever the terms or the model of names change. The poster's part is refitted only with PACK, which is
built from the Wikipedia slice; it depends on neither.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.data import DATA, MODELS, rows
from conspectus.documents import Document
from conspectus.knowledge import Knowledge, open_knowledge
from conspectus.labels import naming
from conspectus.labels.collecting import collect_terms
from conspectus.labels.confidence import support
from conspectus.labels.confidence.likeness import words_of
from conspectus.labels.confidence.model import Model, Rater
from conspectus.labels.confidence.ratings import read_ratings
from conspectus.labels.confidence.training import GOOD, Rated, fit_rater
from conspectus.labels.groups.labelling import possible_names
from conspectus.labels.judging import Hearing, refitted
from conspectus.labels.naming import Name
from conspectus.labels.poster import labelling as poster
from conspectus.labels.terms import Terms
from conspectus.learning.calibration import Densities
from conspectus.learning.linear import logistic
from conspectus.learning.trees import Forest, fit_forest
from conspectus.maps.scoring import name_likeness
from conspectus.text.analysis import Analysis, analyse_all
from conspectus.text.preferences import Preferences
from conspectus.text.vectors import embed, unit

RATINGS = DATA / "labels" / "topics.jsonl.gz"
SAME_WORDS, SAME_MEANING = 0.5, 0.45  # By stem F1 or by cosine, a label that is this near its subject's name is good.
FULL_COVER = 0.3, 0.5  # The share of its group that must have a name, for one that is so near and for any other.
MEANT = 0.45, 0.8  # Over this range, a correlation in meaning comes to stand in for mentions.
SUREST = 0.95
BLENDS, BLENDED = 4, 4
STRAYS, TERM_GROUPS = 4, 30
WEIGHTS = {"true": 1.0, "stray": 0.3, "term": 0.6, "shuffled": 0.3, "blend": 0.15}


class Sorted(NamedTuple):
    """A collection with the subjects that people sorted it into."""

    family: str
    analyses: list[Analysis]
    terms: Terms
    names: list[str]
    subjects: np.ndarray


def sorted_documents(split: str) -> Iterator[tuple[str, list[Document], list[str], np.ndarray]]:
    """Yield each collection of a split of the maps and short texts: family, documents, subjects and their marks."""
    for path in sorted([*DATA.glob(f"maps/{split}/*/*.jsonl.gz"), *DATA.glob(f"short-texts/{split}/*/*.jsonl.gz")]):
        documents = [Document(row["id"], row.get("title", ""), row.get("text", "")) for row in rows(path)]
        subjects = json.loads(Path(str(path).replace(".jsonl.gz", ".subjects.json")).read_text("utf-8"))
        marks = np.array([np.isin([document.id for document in documents], ids) for ids in subjects.values()])
        yield path.parent.name, documents, list(subjects), marks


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


def term_groups(terms: Terms, random: np.random.Generator) -> tuple[np.ndarray, list[list[Name]]]:
    """Return the documents of some terms, each group named by its term, as many of a map's topics are."""
    spread = terms.mentions.sum(axis=1)
    usable = (spread >= 3) & (spread < len(terms.space) / 2) & (terms.stressed.sum(axis=1) * 3 >= spread)
    rows = random.permutation(np.flatnonzero(usable & naming.eligible(terms)))[:TERM_GROUPS]
    return terms.mentions[rows].toarray() > 0, [[Name((int(row),), 0.0)] for row in rows]


def lessons(one: Sorted, rater: Rater, random: np.random.Generator) -> Iterator[tuple[np.ndarray, ...]]:
    """Yield the features, the chance of being good and the weight of names, for each kind of group."""
    terms, shuffled = one.terms, one.subjects[:, random.permutation(len(one.analyses))]
    found = {"true": one.subjects, "shuffled": shuffled, "blend": blends(one.subjects, random)}
    given = {"stray": (one.subjects, [strays(group, terms, random) for group in one.subjects])}
    cases = {kind: (groups, possible_names(groups, terms)) for kind, groups in found.items()}
    for kind, (groups, names) in (given | {"term": term_groups(terms, random)}).items():
        ranked = naming.rank_names(groups, terms)
        cases[kind] = (
            groups,
            [[refitted(name, rivals) for name in own] for own, rivals in zip(names, ranked, strict=True)],
        )
    for kind, (groups, names) in cases.items():
        if any(names):
            features = (hearing := Hearing.of(groups, names, terms)).features(rater)
            named = dict(zip(support.FEATURES, features.T, strict=True))
            by_rank = np.concatenate([1 / np.arange(1, len(own) + 1) for own in names])
            yield features, goodness(kind, hearing, one.names, named), by_rank * WEIGHTS[kind] * 10 / len(groups)


def goodness(kind: str, hearing: Hearing, subjects: Sequence[str], features: dict[str, np.ndarray]) -> np.ndarray:
    """Return each name's chance of being good.

    A name near its subject's is good. Another may be, as "Bupropion" is for "Antidepressive agents", and gets the
    rater's chance. Either is discounted where it is true of too little of the group. A term's own documents are as
    well named as the term reads, and nothing names a false group.
    """
    if kind not in ("true", "stray"):
        return features["quality"] * SUREST * (kind == "term")
    agrees = []
    for subject, names in zip(subjects, hearing.names, strict=True):
        texts = [naming.spelled(name, hearing.terms)[0] for name in names]
        vectors = unit(embed([words_of(text) for text in (subject, *texts)]))
        agrees += [*(name_likeness([subject], texts)[0] >= SAME_WORDS) | (vectors[1:] @ vectors[0] >= SAME_MEANING)]
    meant = np.interp(features["correlation"], MEANT, (0, 1))
    cover = np.clip(features["recall"] / np.where(agrees, *FULL_COVER), meant, 1)
    return cover * np.where(agrees, SUREST, logistic(features["rating"]))


def fit_support(train: Sequence[Sorted], rater: Rater) -> Forest:
    """Return the model that judges a name by its group's documents. Better evidence never lowers a confidence."""
    random = np.random.default_rng(0)
    parts = (part for one in train for part in lessons(one, rater, random))
    features, chances, weights = map(np.concatenate, zip(*parts, strict=True))
    return fit_forest(features, chances, objective="cross_entropy", weights=weights, trees=150, num_leaves=8,
                      monotone_constraints=[1] * len(support.FEATURES))  # fmt: skip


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
    judge = fit_rater(ratings)
    model = Model(judge, fit_support(list(collections("train")), judge), densities)
    model.save(MODELS / "labels.model")
