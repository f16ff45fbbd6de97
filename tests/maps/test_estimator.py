"""`TopicModel` among scikit-learn's own parts."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from maps.tickets import tickets
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from conspectus import TopicModel

TEXTS, LABELS = zip(*((one["text"], one["id"].rstrip("0123456789")) for one in tickets()), strict=True)
NEW = ["The showers were icy again.", "", "Parking is impossible on Mondays.", "Ancient Egyptian pottery"]


def test_the_scores_are_the_maps_memberships_whatever_the_batch():
    model = TopicModel(topics=5)
    scores = model.fit_transform(["", *TEXTS, TEXTS[0]])
    names = list(model.get_feature_names_out())
    assert scores.shape == (127, 5)
    table = model.map_.memberships()
    assert np.count_nonzero(scores) == len(table)
    assert scores[table.index, list(map(names.index, table["name"]))].tolist() == table["score"].tolist()
    late = model.transform(NEW)
    assert late.any(axis=1).tolist() == [True, False, True, False]
    assert late[0].argmax() == scores[1].argmax()
    assert np.array_equal(np.vstack([model.transform([text]) for text in NEW]), late)
    assert np.array_equal(pickle.loads(pickle.dumps(model)).transform(np.array(NEW)[:, None]), late)
    model.map_ = model.map_.renamed(names[0], "First").removed(names[1])
    frame = model.set_output(transform="pandas").transform(pd.Series(NEW, list("abcd")))
    assert (list(frame), list(frame.index)) == (["First", *names[2:]], list("abcd"))
    with pytest.raises(NotFittedError):
        clone(model).transform(NEW)


def test_a_grid_search_over_a_pipeline():
    columns = make_column_transformer((TopicModel(encoder="static"), "remark"))
    grid = {"columntransformer__topicmodel__topics": [1, 5]}
    split = [(np.arange(0, 125, 2), np.arange(1, 125, 2))]
    search = GridSearchCV(make_pipeline(columns, LogisticRegression()), grid, cv=split, error_score="raise")
    search.fit(pd.DataFrame({"remark": TEXTS}), LABELS)
    assert list(search.best_params_.values()) == [5]
    assert search.best_score_ > 0.9


def test_it_needs_no_scikit_learn():
    script = """import sys; sys.modules["sklearn"] = None
from conspectus import *
print(TopicModel(given=["Showers"], encoder="static").fit_transform(["Cold showers", "Yoga"]).astype(bool).tolist())"""
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[[True], [False]]\n"
    )
