"""Floors under whether topics can be taken at their word, on real data."""

import logging
import re
import runpy

import numpy as np

import conspectus

FLOORS = {"members": 0.71, "strays": 0.92, "late": 0.92, "placed": 0.96, "filed": 0.94, "stable": 0.86}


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
