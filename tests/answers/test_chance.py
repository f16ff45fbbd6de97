"""What is marked as beyond chance, and what is not."""

import numpy as np
import pytest
from answers.planted import tickets
from scipy import stats

from conspectus.answers import chance, shares


def marks(table):
    return table.dropna(subset="mark")[["name", "group", "mark"]].values.tolist()


def test_a_planted_peak_is_the_only_finding():
    topic_map = tickets(boost=lambda day, team: 0.5 * (day.month == 3) + 0.5 * (team == "Partner"))
    trends = topic_map.trends("created")
    assert marks(trends) == [["Topic 0", "2025-03", "higher"]]
    assert trends["trend"].isna().all()  # An early peak is no fall.
    assert topic_map.trends("created", "day")["trend"].isna().all()
    assert marks(topic_map.compare("Team")) == [["Topic 0", "Partner", "higher"]]


@pytest.mark.parametrize(("slope", "word"), [(1, "rises"), (-1, "falls")])
def test_a_steady_change_is_a_trend(slope, word):
    trends = tickets(boost=lambda day, team: 0.15 + slope * (day.month - 6.5) / 35).trends()
    assert trends.dropna(subset="trend")[["name", "trend"]].drop_duplicates().values.tolist() == [["Topic 0", word]]


def test_without_a_link_to_time_at_most_one_map_in_twenty_marks_anything():
    found = [shares.trends(tickets(seed, size=300, topics=8), "created") for seed in range(100)]
    assert sum(one.differences[0].any() or one.drifts[0].any() for one in found) <= 5


def test_the_drift_of_a_small_topic_over_uneven_years_keeps_its_level():
    totals = np.array([2, 3, 5, 10, 20, 60, 400])
    draws = np.random.default_rng(0).multivariate_hypergeometric(totals, 6, 20_000)
    distinct, times = np.unique(draws, axis=0, return_counts=True)
    chances = np.array([chance.drifts(own[None], totals)[1][0] for own in distinct])
    assert 0 < times[chances < 0.005].sum() <= 0.005 * len(draws)


def test_intervals_and_chances_are_those_of_scipy():
    table = tickets(boost=lambda day, team: 0.3 * (team == "App")).compare("team")
    for row in (own := table[table["name"] == "Topic 0"]).itertuples():
        assert (row.low, row.high) == pytest.approx(
            stats.binomtest(row.documents, row.total).proportion_ci(method="wilson")
        )
        others = own["documents"].sum() - row.documents
        square = [[row.documents, row.total - row.documents], [others, 800 - row.total - others]]
        tail = min(stats.fisher_exact(square, side).pvalue for side in ("less", "greater"))
        assert row.p == pytest.approx(min(2 * tail * len(table), 1))
