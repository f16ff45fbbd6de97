"""Rebuild the model that tells headings from other noun phrases: `python -m benchmarks.training.headings`.

headings.tsv holds common noun phrases, model-labelled with 1 if one could head a section of a survey. Their use is
measured in collections that no map is scored on.
"""

import csv
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks import senses
from benchmarks.data import DATA, MODELS, rows
from conspectus.data.documents import Document
from conspectus.labels import headings
from conspectus.labels.phrases import phrase_terms
from conspectus.learning.linear import fit_logistic
from conspectus.learning.storage import save_model
from conspectus.text.analysis import analyse_all
from conspectus.text.preferences import Preferences
from conspectus.text.space import Space

LABELS = Path(__file__).with_suffix(".tsv")
QUERIES = ("language model", "diffusion", "black hole", "optimization", "segmentation", "magnetic", "algebra",
           "bayesian", "privacy", "climate", "controller", "entanglement")  # fmt: skip
TRAIN_SPLITS = ("maps/train/mesh/*-[01]", "short-texts/train/tickets/*0[01]")
SIZE, OPENING = 220, 1500
WORD_PENALTY, USE_PENALTY = 700.0, 10.0  # Chosen by the cross-validation that this module prints.
FOLDS = 5


def collections() -> Iterator[list[dict]]:
    """Yield searches of arXiv, training collections, and openings of papers on medicine and farming."""
    papers = rows(DATA / "arxiv-25k" / "docs.jsonl.gz")
    for query in QUERIES:
        yield [paper for paper in papers if query in paper["text"].lower()][:SIZE]
    for pattern in TRAIN_SPLITS:
        yield from map(rows, sorted(DATA.glob(f"{pattern}.jsonl.gz")))
    for found, _ in senses.searches().values():
        yield [{"id": one.id, "title": one.title, "text": one.text} for one in found]
    for name in ("nlm500", "fao780"):
        yield rows(DATA / "keyphrases" / name / "docs.jsonl.gz", "train")[: 2 * SIZE]


def phrases(records: list[dict]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Return a collection's phrases, with the features of their use and of their words."""
    analyses = analyse_all([Document(row["id"], row.get("title", ""), row["text"][:OPENING]) for row in records], "en")
    space = Space.of(analyses)
    terms, entries, _ = phrase_terms(analyses, space, Preferences())
    return [term.key for term in terms], headings.use_features(terms, entries, space), headings.word_features(terms)


def main() -> None:
    from sklearn.metrics import roc_auc_score

    from conspectus.text.variants import phrase_key

    with LABELS.open(encoding="utf-8") as lines:
        labels = {phrase_key(text.split(), "en"): int(label) for text, label in csv.reader(lines, delimiter="\t")}
    number = {key: number for number, key in enumerate(labels)}
    found = [row for records in collections() for row in zip(*phrases(records), strict=True) if row[0] in labels]
    keys, use, words = (np.array(column) for column in zip(*found, strict=True))
    good, phrase = np.array([labels[key] for key in keys]), np.array([number[key] for key in keys])
    weights, models = 1 / np.bincount(phrase)[phrase], {}
    penalty = np.repeat([USE_PENALTY, WORD_PENALTY], [use.shape[1] + 2, words.shape[1] - 2])
    for name, features in (("use", use), ("all", np.hstack([use, words]))):

        def fit(part: np.ndarray, features: np.ndarray = features):
            return fit_logistic(features[part], good[part], penalty=penalty[: features.shape[1]], weights=weights[part])

        chances = np.zeros(len(good))
        for held in (phrase % FOLDS == fold for fold in range(FOLDS)):
            chances[held] = fit(~held).chance(features[held])
        print(f"{name}: AUC {roc_auc_score(good, chances, sample_weight=weights):.3f} on {len(set(keys))} phrases")
        models[name] = fit(phrase >= 0).to_json()
    save_model(MODELS / f"{headings.KIND}.model", headings.KIND, models)


if __name__ == "__main__":
    main()
