"""Floors on real data."""

import gzip
import json
import random
from statistics import fmean

from conspectus.api.labels import label_groups
from conspectus.labels.confidence import training
from conspectus.labels.confidence.model import Model
from conspectus.labels.confidence.ratings import read_ratings
from conspectus.maps.scoring import name_likeness


def test_a_model_of_three_domains_foretells_the_ratings_of_the_fourth(shared):
    rated = read_ratings([shared / "data/labels/topics.jsonl.gz"])
    blogs, others = rated[:45], rated[45:]
    found = training.measures(blogs, training.confidences(training.retrained(Model.load(), others), blogs))
    assert found["top"] > 1.95
    assert found["auc"] > 0.76
    assert found["error"] < 0.08


def test_true_groups_are_well_named_and_shuffled_ones_are_doubted(shared):
    folder = shared / "data/short-texts/test/tickets"
    rows = [json.loads(line) for line in gzip.decompress((folder / "mix-00.jsonl.gz").read_bytes()).splitlines()]
    subjects = json.loads((folder / "mix-00.subjects.json").read_text())
    groups = [[name for name, ids in subjects.items() if row["id"] in ids] for row in rows]
    true, shuffled = label_groups(rows, groups), label_groups(rows, random.Random(0).sample(groups, len(groups)))
    assert fmean(name_likeness([line["id"]], [line["labels"][0]["text"]])[0, 0] for line in true) > 0.45
    assert fmean(line["labels"][0]["confidence"] for line in true) > 0.65
    assert fmean(line["labels"][0]["confidence"] for line in shuffled if line["labels"]) < 0.1
