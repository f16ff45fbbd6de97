"""Floors under whether topics can be taken at their word, on real data."""

import logging
import re
import runpy
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import conspectus
from conspectus.text.encoders.sentence import SentenceEncoder

FLOORS = {"members": 0.71, "strays": 0.92, "late": 0.92, "placed": 0.96, "filed": 0.94, "stable": 0.86}


@pytest.fixture(autouse=True, scope="module")
def each_text_encoded_once():
    """The same documents are mapped again and again here. No vector depends on the texts beside it."""
    encode = SentenceEncoder.encode
    vector = cache(lambda encoder, text: encode(encoder, [text])[0])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            SentenceEncoder,
            "encode",
            lambda self, texts: np.array([vector(self, one) for one in texts]) if len(texts) else encode(self, texts),
        )
        yield


@pytest.fixture
def benchmark_of_membership(shared, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    return runpy.run_module("benchmarks.membership")


def test_building_and_filing_keep_strays_out_and_names_stable(shared, monkeypatch, capsys):
    monkeypatch.syspath_prepend(shared / "score")
    monkeypatch.setattr(logging, "disable", lambda _: None)
    splits = [shared / "data" / name / "test" for name in ("maps", "short-texts", "everyday")]
    runpy.run_path(str(shared / "score/score_trust.py"))["main"](*splits)
    found = dict(re.findall(r"(\w+) (\d\.\d+)", capsys.readouterr().out.splitlines()[-1]))
    assert all(float(found[name]) >= floor for name, floor in FLOORS.items()), found


def test_a_drugs_topic_holds_the_papers_on_that_drug(shared, benchmark_of_membership):
    path = shared / "data/result-lists/medicine-triptans.jsonl.gz"
    short, long = (conspectus.build_map(path, count) for count in (30, 60))
    mentioning, held = benchmark_of_membership["drugs"](short)
    assert len(held) > 100
    assert np.mean(mentioning) >= 0.95
    assert np.mean(held) >= 0.97
    assert [one.documents for one in short.topics] == [one.documents for one in long.topics[:30]]


def test_scores_stay_near_the_share_that_people_agree_with(benchmark_of_membership):
    own = benchmark_of_membership
    collections = own["subjects"].labelled("test")[::2]
    pairs = [pair for one in collections for pair in own["judged"](one, conspectus.build_map(one.collection))]
    assert own["calibration"](pairs) < 0.05
