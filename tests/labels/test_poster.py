from math import exp, log, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conspectus.api.labels import label_terms
from conspectus.knowledge import open_knowledge
from conspectus.labels.poster.measures import MEASURES, bag, similarity
from conspectus.labels.poster.tiers import Tiers, tier_scores
from conspectus.labels.poster.wikilabel import wikilabel_score

BY_HAND = {
    "cosine": sqrt(0.5),
    "l1": -1,
    "l2": -0.5,
    "polynomial": 1.5**2,
    "hellinger": sqrt(0.5),
    "skew": log(0.505),
    "rbf": exp(-0.5),
    "symmetric_kl": -0.495 * log(0.995 / 0.005),
}
TEXTS = st.lists(st.sampled_from(["bread", "yeast", "flour", "oven"]), min_size=1).map(" ".join)


@pytest.mark.parametrize("measure", MEASURES)
def test_each_measure_follows_its_formula(measure):
    assert similarity(measure, {"a": 1.0}, {"a": 0.5, "b": 0.5}) == pytest.approx(BY_HAND[measure])


@given(TEXTS, st.sampled_from(list(MEASURES)))
def test_a_text_is_more_like_itself_than_like_a_stranger(text, measure):
    own = bag(text, "en")
    assert similarity(measure, own, own) > similarity(measure, own, bag("coral reef", "en"))


def test_the_wikilabel_score_weighs_the_cosine_against_the_overlap():
    score = wikilabel_score("Rye bread", "bread", bag("bread yeast", "en"), "en")
    assert score == pytest.approx((sqrt(0.5) + 0.5) / 2)


def test_the_second_tier_relates_texts_that_share_no_word(tiny_pack):
    with open_knowledge(tiny_pack) as knowledge:
        first, second, both = tier_scores("cosine", Tiers.of("linux", knowledge), Tiers.of("hardware", knowledge))
    assert first == 0 < second
    assert both == pytest.approx(second / 2)


def test_a_section_is_a_page_of_its_own(tiny_pack):
    [line] = label_terms([["draughts", "games", "playing"]], knowledge=tiny_pack, method="poster")
    assert line["labels"][0]["uri"] == "https://tiny.example/wiki/Machine_learning#History"


def test_given_titles_are_judged_by_their_articles(tiny_pack):
    row = {"terms": ["margin", "separates", "kernel", "training", "examples"], "candidates": ["linux", "SVM"]}
    [line] = label_terms([row], knowledge=tiny_pack, method="poster")
    assert [label["text"] for label in line["labels"]] == ["SVM", "linux"]
