import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conspectus.learning import calibration
from conspectus.learning.calibration import Densities
from conspectus.learning.linear import logistic

EXAMPLES = st.lists(st.tuples(st.integers(-3, 3), st.booleans()), min_size=1, max_size=30)


@given(EXAMPLES)
def test_auc_is_the_share_of_pairs_in_the_right_order(examples):
    pairs = [(a > b) + (a == b) / 2 for a, good in examples for b, other in examples if good and not other]
    assert calibration.auc(*zip(*examples, strict=True)) == (pytest.approx(np.mean(pairs)) if pairs else None)


def test_errors_cancel_only_within_a_bin():
    assert calibration.calibration_error([0.5, 0.5, 1.0, 0.0], [True, False, False, True]) == 0.5


@given(EXAMPLES)
def test_a_correction_keeps_the_order(examples):
    assert calibration.fit_correction(*zip(*examples, strict=True)).weights[0] > 0


@pytest.mark.parametrize("fit", [calibration.fit_curve, calibration.fit_correction])
def test_a_curve_finds_the_true_chances(fit):
    random = np.random.default_rng(0)
    scores = random.normal(size=4000)
    curve = fit(scores, random.random(4000) < logistic(2 * scores - 1))
    assert (*curve.weights, curve.bias) == pytest.approx((2, -1), abs=0.15)


def test_densities_follow_bayes_rule():
    random = np.random.default_rng(0)
    good = random.random(4000) < 0.25
    model = Densities.from_json(Densities.fit(random.normal(2.0 * good), good).to_json())
    scores = np.array([0.0, 1.0, 2.0])
    assert model.chance(scores) == pytest.approx(logistic(2 * scores - 2 + np.log(1 / 3)), abs=0.05)
