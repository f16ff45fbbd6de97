"""Rebuild the model of given topics: `python -m benchmarks.training.given`. It builds on those of membership.

A lesson is a list that a user might give for a collection: all its subjects, most, a few or one, with or without
examples, and with names that it lacks. Users also sort a varied pile into a few broad boxes. For that, the narrow
subjects of tickets and abstracts are pooled under broad names, which are model-labelled.
"""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from benchmarks import subjects as data
from benchmarks.data import MODELS
from benchmarks.training.membership import EVERYDAY
from conspectus.data.documents import Collection
from conspectus.learning.storage import save_model
from conspectus.learning.trees import Forest, fit_forest
from conspectus.maps.corpus import ordered
from conspectus.maps.membership.examples import Examples
from conspectus.maps.membership.given import FEATURES, KIND, RISING, Given, Wish
from conspectus.maps.reader import Reader
from conspectus.text.encoders import DEFAULT, MULTILINGUAL, STATIC, open_encoder, whole_text
from conspectus.work.parallel import one_thread

# A subject goes into the first box whose pattern it has.
BOXES = {
    "tickets": [
        {"Fees and exchange rates": "fee|charge|exchange|currency", "Fraud and theft": "stolen|compromised|recognised",
         "Cash machines": "atm|cash", "Transfers": "transfer", "Top-ups": "top up", "Getting a card": "get|order|arriv"
         "|deliver|activate|linking|disposable", "Payment problems": "pay|refund|acceptance|visa", "My account": ""},
        {"Failed transaction": "declined|failed|reverted", "Delays": "pending|timing|arrival|delivery|refund",
         "Overcharged": "fee|wrong", "Security issue": "stolen|compromised|recognised|verify",
         "Card request": "get|order|activate|linking", "Account changes": "terminate|edit", "General questions": ""},
        {"Card issue": "card", "Money transfer issue": "transfer|top up|refund", "Withdrawal issue": "cash|atm",
         "Currency questions": "exchange|currency|country", "Account issue": ""},
    ],
    "arxiv": [
        {"Astronomy": "[Aa]stro|cosmology", "Statistics": "Statistic(s| |al meth)", "Society": "[Ss]oci",
         "Mathematics": "Number|Numerical|Representation|Optimization", "Physics": "physics|mechanics|electrons|Disord",
         "Engineering": "Robotics|Systems|engineering", "Computer science": ""},
    ],
}  # fmt: skip
POOLED_SIZES, TINY_SIZES = (80, 150, 300, 600), (1, 2, 3, 5, 8)
OF_A_FAMILY, EXAMPLES = 10, 3
PLAIN_KEPT = 0.3  # Of the pairs that nothing speaks for.
WEIGHTS = {"tickets": 1.0, "arxiv": 1.0, "mesh": 1.0, "sentences": 4.0, "pooled": 2.0, "tiny": 0.05}


class Rows(NamedTuple):
    """The pairs of one lesson: the features, and a row of answers for each topic."""

    family: str
    kind: str
    features: np.ndarray
    answers: np.ndarray


def pooled(family: str, boxes: dict[str, str], size: int) -> data.Labelled:
    """Return documents from all the family's collections, under broad subjects."""
    every, subjects = {}, {name: [] for name in boxes}
    for one in (one for one in data.labelled("train") if one.family == family):
        known = {document.id: document for document in one.collection}
        for subject, ids in one.subjects.items():
            box = next(name for name, pattern in boxes.items() if re.search(pattern, subject))
            subjects[box] += [id_ for id_ in ids if id_ not in every]
            every |= {id_: known[id_] for id_ in ids}
    drawn = random.Random(f"{size} {boxes}").sample(sorted(every), size)
    return data.Labelled("pooled", family, Collection(()), subjects).having([every[id_] for id_ in drawn])


def tiny(one: data.Labelled, size: int) -> data.Labelled:
    """Return a few documents, as someone tries a list on. They keep all the subjects, most of which are empty now."""
    drawn = random.Random(f"{one.name} {size}").sample(one.collection.documents, size)
    return one.having(drawn)._replace(family="tiny", subjects=one.subjects)


def collections() -> Iterator[tuple[data.Labelled, Reader]]:
    """Yield the collections, mostly on the default encoder."""
    usual, static, foreign = (Reader(open_encoder(name)) for name in (DEFAULT, STATIC, MULTILINGUAL))
    for family, own in groupby(data.labelled("train"), lambda one: one.family):
        for number, one in enumerate(islice(own, OF_A_FAMILY * (family in WEIGHTS))):
            yield (data.untidy(one, 0) if number % 2 else one), static if number % 5 == 4 else usual
    for family, schemes in BOXES.items():
        yield from ((pooled(family, boxes, size), usual) for boxes in schemes for size in POOLED_SIZES)
    yield from ((tiny(one, size), usual) for one in data.surveys() for size in TINY_SIZES)
    for code, reader in (("en", usual), ("en", static), ("de", foreign), ("zh", foreign)):
        one = data.sentences(code)
        yield from ((data.thinned(one, seed), reader) for seed in range(3 if reader is usual else 1))


def lessons(one: data.Labelled, reader: Reader) -> Iterator[Rows]:
    """Yield a lesson for each kind of list."""
    documents, chance = ordered(one.collection), random.Random(f"{one.name} {len(one.collection)}")
    corpus = (reader := reader.suited_to(documents)).read(documents, describing=False)
    examples, names = Examples(corpus.profiles, reader.encoder, reader.language), list(one.subjects)
    texts = {document.id: whole_text(document) for document in documents}
    can_lack = one.family != "sentences" and not any(data.STRAY in id_ for id_ in texts)  # Those may be on anything.
    for kind, share in {"all": 1, "examples": chance.choice([1, 0.5]), "most": 0.7, "few": 0.35, "one": 0}.items():
        listed = chance.sample(names, max(round(share * len(names)), 1))
        listed += chance.sample(EVERYDAY, chance.choice([0, 1, 3]) * can_lack)
        subjects = [one.subjects.get(name, []) for name in listed]
        shown = [[texts[id_] for id_ in own[: EXAMPLES * (kind == "examples")] if id_ in texts] for own in subjects]
        given = Given(examples, [Wish.of(examples, name, "", own) for name, own in zip(listed, shown, strict=True)])
        yield Rows(one.family, kind, given.features(examples.own)[1], np.array(list(map(corpus.marks, subjects))))


def fit(parts: Sequence[Rows]) -> Forest:
    features, answers = (
        np.concatenate([one.features for one in parts]),
        np.concatenate([one.answers.ravel() for one in parts]),
    )
    each = [WEIGHTS[one.family] * 700 / one.answers.shape[1] / np.sqrt(len(one.answers)) for one in parts]
    weights = np.repeat(each, [one.answers.size for one in parts])
    is_plain = ~answers & (features[:, FEATURES.index("widest")] < 0.05)
    kept = ~is_plain | (np.random.default_rng(0).random(len(answers)) < PLAIN_KEPT)
    return fit_forest(
        features[kept], answers[kept], objective="cross_entropy", trees=100, learning_rate=0.1, num_leaves=12,
        weights=np.where(is_plain, weights / PLAIN_KEPT, weights)[kept], min_data_in_leaf=400, feature_fraction=0.5,
        monotone_constraints=[int(name in RISING) for name in FEATURES],
    )  # fmt: skip


if __name__ == "__main__":
    with one_thread():
        taught = [rows for pair in collections() for rows in lessons(*pair)]
        save_model(MODELS / "given.model", KIND, fit(taught).to_json())
