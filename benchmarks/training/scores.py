"""Rebuild the curves that calibrate memberships: `python -m benchmarks.training.scores`. Rebuild the selector first."""

from collections import Counter
from unittest.mock import patch

import numpy as np

import conspectus
from benchmarks import subjects
from benchmarks.data import MODELS
from benchmarks.membership import judged
from conspectus.data.topics import Membership
from conspectus.learning.calibration import log_odds
from conspectus.learning.linear import fit_logistic
from conspectus.learning.storage import save_model
from conspectus.maps.membership import calibration


def main() -> None:
    with patch.object(calibration, "reported", Membership):
        maps = ((one, conspectus.build_map(one.collection)) for one in subjects.labelled("train"))
        found = [(one.family, *membership, right) for one, own in maps for membership, right in judged(one, own)]
    families, chances, reasons, right = map(np.array, zip(*found, strict=True))
    counts = Counter(families)
    weights = np.array([len(found) / len(counts) / counts[family] for family in families])
    curves = {
        reason: fit_logistic(log_odds(chances[own])[:, None], right[own], weights=weights[own]).to_json()
        for reason in sorted(set(reasons))
        for own in [reasons == reason]
    }
    save_model(MODELS / "scores.model", calibration.KIND, {"curves": curves})


if __name__ == "__main__":
    main()
