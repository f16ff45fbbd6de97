"""Floors on real data, by the scorer that comes with it."""

import runpy

import numpy as np
import pytest

import conspectus

FLOORS = {  # Subjects, names and placed, a little under the figures.
    "maps/test/ambient": (0.71, 0.32, 0.78),
    "maps/test/arxiv": (0.746, 0.18, 0.94),
    "maps/test/mesh": (0.525, 0.14, 0.94),
    "short-texts/test/tickets": (0.81, 0.53, 0.97),
}


@pytest.mark.parametrize("family", FLOORS)
def test_maps_find_and_name_the_subjects_that_people_gave(shared, tmp_path, family):
    scorer, folder, scores = runpy.run_path(str(shared / "score/score_maps.py")), shared / "data" / family, []
    for path in sorted(folder.glob("*.jsonl.gz")):
        conspectus.build_map(path).save(tmp_path / "map.json")
        scores.append(scorer["score"](path, tmp_path / "map.json", scorer["BUDGET"][folder.name]))
    assert (np.mean(scores, axis=0) >= FLOORS[family]).all(), np.mean(scores, axis=0)
