"""Floors on the labels of the Mirylenka paper's authors."""

from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from conspectus.ontology.model import shipped


@pytest.fixture
def benchmark(shared, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    return import_module("benchmarks.ontology")


def accuracy(truth, found):
    return np.mean([found[key] == right for key, right in truth.items()])


def relevance(labels, walker):
    kept = walker(None, {}).kept()
    return accuracy(labels.relevant, {name: name in kept for name in labels.relevant})


@pytest.mark.parametrize(("train", "test", "floor"), [("Music", "Computing", 0.92), ("Computing", "Music", 0.94)])
def test_a_model_of_one_field_works_on_the_other(benchmark, train, test, floor):
    train, test = benchmark.read_labels(train), benchmark.read_labels(test)
    assert relevance(test, benchmark.stranger(test)) > floor
    classes = benchmark.classify_kinds(train.classes, list(test.classes))
    assert accuracy(test.classes, dict(zip(test.classes, classes, strict=True))) > 0.96


def test_links_in_ten_folds(benchmark):
    links = benchmark.read_labels("Computing").links["part_of"]
    assert accuracy(links, benchmark.ten_fold(links, benchmark.classify_links)) > 0.75


def test_twenty_answers_help(benchmark, monkeypatch):
    monkeypatch.setattr(benchmark, "CHECKPOINTS", (0, 20))
    music = benchmark.read_labels("Music")
    before, after = benchmark.learning_curve(benchmark.stranger(music), music.relevant, "margin", 0)
    assert after > before + 0.01


def test_the_shipped_weights_still_fit_the_features(benchmark):
    for labels in map(benchmark.read_labels, benchmark.FIELDS):
        assert relevance(labels, benchmark.walker(labels, shipped().relevance)) > 0.92
