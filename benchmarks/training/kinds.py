"""Rebuild the model that tells a name's kind: `python -m benchmarks.training.kinds`.

kinds.tsv holds names from maps of the train splits and of `searches`, model-labelled with their kinds. The
backbone adds names of the kinds that those maps seldom have.
"""

import csv
import random
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.backbone import sources
from benchmarks.data import MODELS
from conspectus.knowledge.backbone import Backbone
from conspectus.knowledge.backbone.tables import KINDS
from conspectus.labels import kinds
from conspectus.labels.facts import Facts
from conspectus.learning.calibration import auc
from conspectus.learning.storage import save_model
from conspectus.text.encoders import DEFAULT, open_encoder
from conspectus.text.spelling import heading

LABELS = Path(__file__).with_suffix(".tsv")
LABELS_IN_ORDER = (*KINDS, "no heading")
OF_EACH, BACKBONE_WEIGHT = 250, 0.15
LENIENCE, FOLDS = 4.0, 5
RUN = 200  # Names are listed by collection, and so are held out in runs.


def from_backbone() -> list[tuple[str, str | None]]:
    """Return some headings of MeSH of each kind, and the fields."""
    concepts = [*Backbone().concepts(one.id for one in sources.mesh()).values(), *Backbone.schemes()[0].concepts]
    random.Random(0).shuffle(concepts)
    own = ([one for one in concepts if one.kind == kind][:OF_EACH] for kind in KINDS[1:])
    return [(heading(one.name.lower()), one.kind) for some in own for one in some]


def main() -> None:
    with LABELS.open(encoding="utf-8") as lines:
        rows = [
            (name, None if kind == "none" else kind)
            for name, kind in csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        ]
    names, answers = zip(*rows, *from_backbone(), strict=True)
    numbers, is_read = np.array([LABELS_IN_ORDER.index(kind) for kind in answers]), np.arange(len(names)) < len(rows)
    weights, folds, models = (
        np.where(is_read, 1, BACKBONE_WEIGHT),
        np.where(is_read, np.arange(len(names)) // RUN % FOLDS, FOLDS),
        {},
    )
    for name, encoder in {"words": None, "encoded": open_encoder(DEFAULT)}.items():
        features, chances = kinds.features(Facts(names, encoder)), np.zeros((len(rows), len(LABELS_IN_ORDER)))

        def fit(part: np.ndarray, features: np.ndarray = features) -> LogisticRegression:
            return LogisticRegression(C=LENIENCE, max_iter=300).fit(features[part], numbers[part], weights[part])

        for held in (folds == fold for fold in range(FOLDS)):
            chances[held[is_read]] = fit(~held).predict_proba(features[held])
        for sure in (0.4, 0.5, 0.6, 0.7):
            told = (chances.argmax(axis=1) % kinds.NO_HEADING > 0) & (chances.max(axis=1) >= sure)
            right = (chances.argmax(axis=1) == numbers[is_read])[told].mean()
            print(f"{name}, from {sure}: {told.mean():.2f} have a kind, and {right:.2f} of these are right")
        print(f"{name}, no heading: AUC {auc(chances[:, -1], numbers[is_read] == kinds.NO_HEADING):.3f}")
        model = fit(folds >= 0)
        models[name] = np.vstack([model.coef_.T, model.intercept_]).astype(float).round(3).tolist()
    save_model(MODELS / f"{kinds.KIND}.model", kinds.KIND, models)


if __name__ == "__main__":
    main()
