"""Rebuild the model of nesting: `python -m benchmarks.training.nesting`. Rebuild the model of kinds first.

The backbone's own links teach how the word vectors of a broader name differ from a narrower one's. Trees then weigh
that with the other signs. They learn from more of its links, and from links.tsv: pairs of names whose documents
overlap, model-labelled, from the maps of the train splits and of `searches`. The backbone alone cannot teach them, as
it has no aspects, and none of the pairs that merely occur together.
"""

import csv
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.backbone import fields, sources
from benchmarks.data import MODELS
from conspectus.labels.facts import Facts
from conspectus.learning.calibration import auc
from conspectus.learning.linear import fit_logistic, logistic
from conspectus.learning.storage import save_model
from conspectus.learning.trees import Forest, fit_forest
from conspectus.maps import nesting
from conspectus.maps.nesting import signs
from conspectus.text.encoders import DEFAULT, open_encoder
from conspectus.text.languages.frequencies import zipf

LABELS = Path(__file__).with_name("links.tsv")
TRUE = ("kind", "part", "aspect")
STATED, AT_ONCE = 200, 100
OF_EACH, FOLDS, COMMON = 8_000, 5, 2.5


def backbone_links() -> Iterator[list[tuple[str, str]]]:
    """Yield the links of each source, by name. A field is above its topics' keywords."""
    every = {one.id: one for one in (*sources.openalex(), *sources.mesh(), *sources.iptc(), *sources.wordnet())}
    own = {one.id: one for one in fields.fields()}
    yield [(own[id_].names[0], one.names[0]) for one in own.values() for id_ in one.broader] * 4
    yield [(every[one.broader[0]].names[0], name) for one in sources.openalex() if one.prose for name in one.names[1:4]]
    for records in (sources.mesh(), sources.iptc()):
        yield [(every[id_].names[0], one.names[0]) for one in records for id_ in one.broader]
    pairs = [(id_, one.id) for one in sources.wordnet() for id_ in one.broader] + sources.wordnet_parts()
    named = [(every[upper].names[0], every[lower].names[0]) for upper, lower in pairs if lower in every]
    yield [pair for pair in named if zipf(pair[1].split()[-1], "en") > COMMON]


def breadth() -> np.ndarray:
    """Return the weights that tell a link from the same upside down, from two siblings, and from two strangers."""
    chance, examples = random.Random(0), []
    for links in backbone_links():
        below = defaultdict(list)
        for upper, lower in links:
            below[upper].append(lower)
        for upper, lower in chance.sample(links, min(OF_EACH, len(links))):
            wrong = [(lower, upper), (chance.choice(below[upper]), lower), (chance.choice(links)[0], lower)]
            examples += [(upper, lower, 1), (*chance.choice(wrong), 0)]
    uppers, lowers, answers = zip(*sorted(examples, key=lambda one: hash_of(one[0])), strict=True)
    above, below, answers = Facts(uppers).vectors, Facts(lowers), np.array(answers)
    rows = np.hstack([above, below.vectors, above * below.vectors, above * below.head_vectors])
    cut = len(rows) * 4 // 5
    tried = fit_logistic(rows[:cut], answers[:cut], penalty=1000)
    print(f"links of the backbone, by word vectors alone: AUC {auc(tried.score(rows[cut:]), answers[cut:] > 0):.3f}")
    model = fit_logistic(rows, answers, penalty=1000)
    return np.array([*model.weights, model.bias]).round(3)


def hash_of(name: str) -> float:
    return random.Random(name).random()


def labelled() -> dict[int, list[list[str]]]:
    """Return each collection's pairs: the upper and the lower name with aliases, the label, and if it is stated."""
    found = defaultdict(list)
    with LABELS.open(encoding="utf-8") as lines:
        for collection, *row in csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            found[int(collection)].append(row)
    return found


def stated_links() -> Iterator[list[list[str]]]:
    """Yield links of the backbone in the same form, as a pack would state them; siblings; and false links."""
    chance = random.Random(1)
    for links in list(backbone_links())[2:]:
        below = defaultdict(list)
        for upper, lower in links:
            below[upper].append(lower)
        for _ in range(STATED // AT_ONCE):
            drawn = chance.sample(links, AT_ONCE)
            rows = [[*pair, "kind", "stated"] for pair in drawn]
            rows += [[chance.choice(below[upper]), lower, "none", ""] for upper, lower in drawn[::2]]
            rows += [[chance.choice(links)[0], lower, "none", "stated"] for _, lower in drawn[::4]]
            yield [row for row in rows if row[0] != row[1]]


def lessons(weights: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Yield the features, answers and collection of each pair, with the encoder and without. The backbone's is -1."""
    for number, rows in [*labelled().items(), *((-1, rows) for rows in stated_links())]:
        uppers, lowers, labels, stated = zip(*rows, strict=True)
        names = sorted({*uppers, *lowers})
        texts, aliases = [name.split("|")[0] for name in names], [name.split("|")[1:] for name in names]
        pairs = [np.array([names.index(name) for name in side]) for side in (uppers, lowers)]
        for encoder in (open_encoder(DEFAULT), None):
            features = signs.Signs(Facts(texts, encoder), aliases, weights).of(*pairs, np.array(stated) == "stated")
            if number < 0:  # Or the trees would learn to trust only what the backbone has too.
                features[::2, [signs.FEATURES.index(name) for name in ("above", "above_in_mesh", "above_head")]] = 0
            yield features, np.isin(labels, TRUE), np.full(len(rows), number)


def fit(features: np.ndarray, answers: np.ndarray) -> Forest:
    slopes = [(name in signs.RISING) - (name in signs.FALLING) for name in signs.FEATURES]
    return fit_forest(features, answers, objective="binary", trees=300, learning_rate=0.04, num_leaves=16,
                      feature_fraction=0.4, monotone_constraints=slopes)  # fmt: skip


def main() -> None:
    weights = breadth()
    features, answers, collections = map(np.concatenate, zip(*lessons(weights), strict=True))
    chances, is_encoded = np.zeros(len(answers)), features[:, signs.FEATURES.index("is_encoded")] > 0
    for held in ((collections % FOLDS == fold) & (collections >= 0) for fold in range(FOLDS)):
        chances[held] = logistic(fit(features[~held], answers[~held]).score(features[held]))
    for name, own in {"default encoder": is_encoded, "static": ~is_encoded}.items():
        own = own & (collections >= 0)
        print(f"{name}: AUC {auc(chances[own], answers[own]):.3f} on {own.sum()} pairs of other collections")
        for sure in (0.5, nesting.SURE, 0.8):
            taken = own & (chances >= sure)
            print(f"  from {sure}: {answers[taken].mean():.2f} true, and {taken[own & answers].mean():.2f} of the true")
    model = {"trees": fit(features, answers).to_json(), "breadth": weights.tolist()}
    save_model(MODELS / f"{nesting.KIND}.model", nesting.KIND, model)


if __name__ == "__main__":
    main()
