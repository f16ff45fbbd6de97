"""Rebuild the model that ranks a group's possible names: `python -m benchmarks.training.names PACK`.

It learns each term's stem F1 with the name that people gave a subject, on the subject's own documents and on the
clusters that come near them. The arxiv family is also read with PACK, the pack of the Wikipedia slice.
"""

import sys
from collections.abc import Iterable, Sequence

import numpy as np

from benchmarks import subjects as data
from benchmarks.data import MODELS
from conspectus.api.recipes import opened
from conspectus.labels import naming
from conspectus.labels.matching import FEATURES, shortlists
from conspectus.labels.terms import Terms
from conspectus.learning.storage import save_model
from conspectus.learning.trees import Forest, fit_forest
from conspectus.maps.clusters import Tree
from conspectus.maps.corpus import Corpus, ordered
from conspectus.maps.neighbourhood import Likeness, Neighbourhood
from conspectus.maps.reader import Reader
from conspectus.maps.sameness import overlaps
from conspectus.maps.scoring import name_likeness
from conspectus.text.encoders import DEFAULT, open_encoder

NEAR = 0.4
RISING = {"f1", "recall", "precision", "loose_f1", "loose_recall", "stressed_f1", "stressed_recall", "f1_of_best",
          "cosine", "contrast", "contrast_of_best", "best_stem", "mean_stem", "worst_stem", "rarest_stem",
          "telling_share", "quality", "correlation", "support"}  # fmt: skip


def lessons(
    corpus: Corpus, terms: Terms, names: Sequence[str], subjects: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the features, likeness and weight of each shortlisted term. Each collection weighs the same."""
    view = Neighbourhood(Likeness(corpus.profiles).to(corpus.profiles))
    groups = np.concatenate([subjects, np.unique(Tree(view).clusters(), axis=0)])
    near = overlaps(groups, subjects)
    groups, nearest = groups[near.max(axis=1) >= NEAR], near.argmax(axis=1)[near.max(axis=1) >= NEAR]
    lists = shortlists(groups, terms, naming.eligible(terms))
    texts = [" ".join(term.words) for term in terms.all]
    likeness = np.array(
        [name_likeness([names[s]], [texts[r] for r in rows])[0] for s, rows in zip(nearest, lists.terms, strict=True)]
    )
    weights = np.sqrt(subjects.sum(axis=1) / np.bincount(nearest, minlength=len(names)).clip(1))[nearest]
    weights = np.broadcast_to((weights * 30 / weights.sum())[:, None], likeness.shape)
    return lists.features[lists.present], likeness[lists.present], weights[lists.present]


def fit(parts: Iterable[tuple[np.ndarray, np.ndarray, np.ndarray]]) -> Forest:
    """Return the ranker. A better match may never lower a term's rank, which guards against the sets' quirks."""
    features, likeness, weights = map(np.concatenate, zip(*parts, strict=True))
    rising = [int(name in RISING) for name in FEATURES]
    return fit_forest(features, likeness, objective="l2", trees=80, weights=weights, num_leaves=12,
                      min_data_in_leaf=100, monotone_constraints=rising)  # fmt: skip


def main(pack: str) -> None:
    parts, reader = [], Reader(open_encoder(DEFAULT))
    with opened(pack) as wikipedia:
        for one in data.labelled("train"):
            corpus = reader.read(ordered(one.collection), describing=False)
            marks = np.array([corpus.marks(ids) for ids in one.subjects.values()])
            for knowledge in (None, wikipedia) if one.family == "arxiv" else (None,):
                terms = reader.terms(corpus, knowledge)
                parts.append(lessons(corpus, terms, list(one.subjects), marks))
    save_model(MODELS / "names.model", naming.KIND, fit(parts).to_json())


if __name__ == "__main__":
    main(sys.argv[1])
