"""Measuring keyphrases against people's (Henß 5.4.2)."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from conspectus.keyphrases.extraction import extract
from conspectus.keyphrases.model import Model
from conspectus.keyphrases.settings import Settings
from conspectus.keyphrases.training.baselines import baselines
from conspectus.keyphrases.training.examples import Example, Lesson
from conspectus.keyphrases.training.fitting import check_enough, train
from conspectus.learning.folds import deal, held_out
from conspectus.text.tokens import label_words
from conspectus.text.variants import stems

Counts = defaultdict[str, list[tuple[int, int, int]]]

MODEL, BOUND = "model", "best possible from the text"


def evaluate_model(model: Model, examples: Sequence[Example], settings: Settings) -> dict[str, Any]:
    """Return the measures of a model and of the baselines that need no training, and the features' importances."""
    counts: Counts = defaultdict(list)
    _test(model, [], examples, settings, counts)
    return _report(counts, [model.importances()])


def evaluate_folds(examples: Sequence[Example], folds: int, settings: Settings) -> dict[str, Any]:
    """Return the same by cross-validation: each example is tested once, by what was learned from the other folds."""
    check_enough(len(examples) - math.ceil(len(examples) / folds))
    counts: Counts = defaultdict(list)
    importances = []
    for taught, tested in held_out(deal(examples, folds)):
        model = train([Lesson(taught, settings.vocabulary)])
        _test(model, taught, tested, settings, counts)
        importances.append(model.importances())
    return _report(counts, importances)


def measures(counts: Sequence[tuple[int, int, int]]) -> dict[str, float]:
    """Return the mean and the pooled ("micro") measures, from how many were right, offered and wanted."""
    right, offered, wanted = np.array(counts, float).T
    found = {
        "precision": np.mean(right / np.maximum(offered, 1)),
        "recall": np.mean(right / np.maximum(wanted, 1)),
        "f1": np.mean(2 * right / np.maximum(offered + wanted, 1)),
        "micro_precision": right.sum() / max(offered.sum(), 1),
        "micro_recall": right.sum() / max(wanted.sum(), 1),
        "micro_f1": 2 * right.sum() / max(offered.sum() + wanted.sum(), 1),
    }
    return {name: round(float(value), 3) for name, value in found.items()} | {"kept": round(float(offered.mean()), 1)}


def _test(
    model: Model, taught: Sequence[Example], tested: Sequence[Example], settings: Settings, counts: Counts
) -> None:
    for method, answers in _answers(model, taught, tested, settings):
        counts[method] += [_count(*pair) for pair in zip(tested, answers, strict=True)]


def _report(counts: Counts, importances: Sequence[dict[str, float]]) -> dict[str, Any]:
    total = Counter[str]()
    for shares in importances:
        total.update(shares)
    return {
        "documents": len(counts[MODEL]),
        "methods": [{"method": method, **measures(own)} for method, own in counts.items()],
        "importances": {name: round(share / len(importances), 4) for name, share in total.most_common()},
    }


def _answers(
    model: Model, taught: Sequence[Example], tested: Sequence[Example], settings: Settings
) -> Iterator[tuple[str, list[list[str]]]]:
    analyses = [example.analysis for example in tested]
    own = [[keyphrase.text for keyphrase in found] for found in extract(analyses, model, settings)]
    yield MODEL, own
    top = settings.top or max(round(sum(map(len, own)) / len(own)), 1)
    longest = settings.max_words or np.inf
    for method, ranked in baselines(taught, analyses).items():
        yield method, [[text for text in texts if len(text.split()) <= longest][:top] for texts in ranked]
    yield BOUND, [_present(example)[: settings.top] for example in tested]


def _present(example: Example) -> list[str]:
    language = example.analysis.language
    text = _stemmed(example.analysis.words, language)
    return [phrase for phrase in example.keyphrases if _stemmed(label_words(phrase, language), language) in text]


def _count(example: Example, offered: Sequence[str]) -> tuple[int, int, int]:
    language = example.analysis.language
    given, wanted = (
        {_stemmed(label_words(t, language), language) for t in texts} for texts in (offered, example.keyphrases)
    )
    return len(given & wanted), len(offered), len(wanted)


def _stemmed(words: Sequence[str], language: str) -> str:
    return f" {' '.join(stem for word in words for stem in stems(word, language))} "
