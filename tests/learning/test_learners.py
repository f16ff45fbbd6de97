import gzip
import json

import lightgbm
import numpy as np
import pytest

from conspectus.errors import ModelError
from conspectus.learning import storage, trees
from conspectus.learning.dagger import Lesson, dagger
from conspectus.learning.linear import fit_logistic, fit_ranker, logistic

ROWS = np.random.default_rng(0).normal(size=(2000, 3)).astype(np.float32)


def test_our_trees_score_as_lightgbm_does():
    targets = np.sin(ROWS[:, 0]) + ROWS[:, 1] * ROWS[:, 2]
    forest = trees.fit_forest(ROWS, targets, objective="l2", trees=20)
    booster = lightgbm.train(trees.SETTINGS | {"objective": "l2"}, lightgbm.Dataset(ROWS, targets), 20)
    stored = trees.Forest.from_json(json.loads(json.dumps(forest.to_json())))
    for rows in (ROWS, ROWS[:5], ROWS * np.float32([1, 0, 1])):
        assert stored.score(rows) == pytest.approx(booster.predict(rows), abs=1e-4)


def test_a_logistic_model_recovers_the_odds():
    odds = ROWS @ [2, -1, 0] + 0.5
    assert fit_logistic(ROWS, logistic(odds), penalty=1e-6).score(ROWS) == pytest.approx(odds, abs=0.02)


def test_a_ranker_puts_the_best_of_unseen_rivals_first():
    rivals = ROWS.reshape(200, 10, 3)
    best = (rivals @ [1, 2, 0]).argmax(axis=1)
    ranker = fit_ranker(list(rivals[:100]), list(np.eye(10, dtype=bool)[best[:100]]), penalty=0.1)
    assert np.mean(np.array([ranker.score(one).argmax() for one in rivals[100:]]) == best[100:]) > 0.9


def test_dagger_asks_the_expert_about_the_states_that_the_policy_strays_into():
    class Walk:
        """The expert stays at 0."""

        place = steps = 0

        def lesson(self):
            self.steps += 1
            return Lesson(np.float32([[self.place], [self.place + 1]]), np.array([1, 0])) if self.steps <= 3 else None

        def take(self, row):
            self.place += row

    class Onward:
        def score(self, features):
            return features[:, 0]

    seen = []
    dagger([Walk], lambda lessons: seen.append([one.features[0, 0] for one in lessons]) or Onward(), rounds=2)
    assert seen == [[0, 0, 0], [0, 0, 0, 0, 1, 2]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(b'{"format": 99, "kind": "maps"}'), "newer version"),
        (gzip.compress(b'{"format": 1, "kind": "labels"}'), "model for labels, not for maps"),
        (gzip.compress(b'{"format": 1, "kind": "maps"}'), "damaged"),
        (gzip.compress(b"{}")[:-6], "damaged"),
        (b"\x80\x04N.", "not a Conspectus model"),
    ],
    ids=["newer", "other kind", "hollow", "cut off", "pickle"],
)
def test_a_wrong_model_file_gets_its_cause(tmp_path, content, message):
    (path := tmp_path / "a.model").write_bytes(content)
    with pytest.raises(ModelError, match=message):
        storage.load_model(path, "maps", trees.Forest.from_json)


def test_a_model_of_another_kind_is_not_called_newer():
    with pytest.raises(ModelError, match="a model for keyphrases, not for labels"):
        storage.load_model(storage.SHIPPED / "keyphrases.model", "labels", dict, newest=0)
