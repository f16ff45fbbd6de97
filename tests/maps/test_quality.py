"""Floors on a few real collections, by the scorers that come with them. `benchmarks.maps` scores them all.

The floors leave room for other processors' rounding in int8.
"""

import logging
import re
import runpy
from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import conspectus

COLLECTIONS = {  # Small ones. The static encoder and `score_trust.py` get the first of a family.
    "maps/test/ambient": ["beagle", "coral-sea", "fahrenheit"],
    "maps/test/arxiv": ["mix-06", "mix-07"],
    "maps/test/mesh": ["triptans-0", "oral-hypoglycemics-0"],
    "short-texts/test/tickets": ["mix-04", "mix-01", "mix-03"],
    "everyday/test/complaints": ["airlines-400"],
    "everyday/test/news": ["en"],
}
FLOORS = {  # Subjects, names and placed.
    ("maps/test/ambient", None): (0.82, 0.37, 0.87),
    ("maps/test/arxiv", None): (0.82, 0.2, 0.96),
    ("maps/test/mesh", None): (0.53, 0.1, 0.94),
    ("short-texts/test/tickets", None): (0.9, 0.48, 0.97),
    ("everyday/test/complaints", None): (0.41, 0.17, 0.78),
    ("everyday/test/news", None): (0.68, 0.3, 0.9),
    ("maps/test/ambient", "static"): (0.78, 0.5, 0.77),
    ("maps/test/arxiv", "static"): (0.82, 0.15, 0.97),
    ("maps/test/mesh", "static"): (0.58, 0.17, 0.94),
    ("short-texts/test/tickets", "static"): (0.84, 0.51, 0.96),
}
TRUST = {"members": 0.56, "strays": 0.93, "late": 0.93, "placed": 0.97, "filed": 0.95, "stable": 0.86}


@pytest.fixture
def paths(shared, thinned):
    """Return a family's collections. The news are long, so a third of them stands for all."""

    def paths(family):
        names = [f"{family}/{name}" for name in COLLECTIONS[family]]
        return [thinned(name, 3) if "news" in name else shared / f"data/{name}.jsonl.gz" for name in names]

    return paths


@cache
def built(path, encoder):
    return conspectus.build_map(path, encoder=encoder)


@pytest.fixture
def membership(shared, monkeypatch):
    """The benchmark."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    return import_module("benchmarks.membership")


@pytest.mark.parametrize(("family", "encoder"), FLOORS)
def test_maps_find_and_name_the_subjects_that_people_gave(shared, paths, tmp_path, family, encoder):
    scorer, scores = runpy.run_path(str(shared / "score/score_maps.py")), []
    for path in paths(family)[: 1 if encoder else None]:
        built(path, encoder).save(tmp_path / "map.json")
        scores.append(scorer["score"](path, tmp_path / "map.json", scorer["BUDGET"][Path(family).name]))
    assert (np.mean(scores, axis=0) >= FLOORS[family, encoder]).all(), np.mean(scores, axis=0)


def test_scores_stay_near_the_share_that_people_agree_with(paths, membership):
    chosen = {path for family in COLLECTIONS for path in paths(family)}
    collections = zip(membership.subjects.labelled("test"), membership.subjects.paths("test"), strict=True)
    pairs = [pair for one, path in collections if path in chosen for pair in membership.judged(one, built(path, None))]
    assert len(pairs) > 1000
    assert membership.calibration(pairs) < 0.07


def test_a_drugs_topic_holds_the_papers_on_that_drug(paths, membership):
    found = [membership.drugs(built(path, None)) for path in paths("maps/test/mesh")]
    mentioning, held = (np.concatenate(column) for column in zip(*found, strict=True))
    assert len(held) > 100
    assert mentioning.mean() >= 0.92
    assert held.mean() >= 0.97


def test_building_and_filing_keep_strays_out_and_names_stable(shared, tmp_path, monkeypatch, capsys):
    monkeypatch.syspath_prepend(shared / "score")
    monkeypatch.setattr(logging, "disable", lambda _: None)
    for family, (first, *_) in COLLECTIONS.items():
        (tmp_path / family).mkdir(parents=True)
        for path in (shared / "data" / family).glob(f"{first}.*"):
            (tmp_path / family / path.name).symlink_to(path)
    splits = [tmp_path / name / "test" for name in ("maps", "short-texts", "everyday")]
    runpy.run_path(str(shared / "score/score_trust.py"))["main"](*splits)
    found = dict(re.findall(r"(\w+) (\d\.\d+)", capsys.readouterr().out.splitlines()[-1]))
    assert all(float(found[name]) >= floor for name, floor in TRUST.items()), found
