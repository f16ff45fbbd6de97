import pytest
from hypothesis import given
from hypothesis import strategies as st

from conspectus.text import acronyms
from conspectus.text.preferences import Preferences
from conspectus.text.tokens import NOISE, tokenize
from conspectus.text.variants import phrase_key


def key(phrase, language="en"):
    return phrase_key(tokenize(phrase)[0], language)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("neural network", "Neural Networks"),
        ("time-series model", "timeseries models"),
        ("tumour modelling", "tumor modeling"),
        ("optimisation", "optimizations"),
        ("paediatric anaemia", "pediatric anemia"),
        ("galaxy", "galaxies"),
        ("hypothesis", "hypotheses"),
        ("child", "children"),
        ("GNN", "GNNs"),
        ("Schrödinger equation", r"Schr\"odinger equations"),
    ],
)
def test_variants_share_a_key(one, other):
    assert key(one) == key(other)


@pytest.mark.parametrize(("one", "other"), [("news", "new"), ("AIDS", "aid"), ("C++", "C"), ("p53", "p63")])
def test_different_words_do_not(one, other):
    assert key(one) != key(other)


def test_german_inflections_share_a_key():
    assert key("erneuerbare Energie", "de") == key("erneuerbaren Energien", "de")


@pytest.mark.parametrize("word", ["COVID-19", "C++", "C#", "p53", "CD4+", "R&D", "Node.js", "SARS-CoV-2"])
def test_names_stay_whole(word):
    assert tokenize(f"We study {word}, too.")[0] == ["We", "study", word, ",", "too", "."]


@pytest.mark.parametrize(
    "scrap", ["https://example.org/a?b=c", "a@example.org", r"$\sum_i x_i$", r"\cite{key}", "<br>"]
)
def test_what_is_not_prose_is_noise(scrap):
    assert tokenize(f"See {scrap} here")[0] == ["See", NOISE, "here"]


@given(st.text(st.sampled_from("ab Z$\\{}-\n.1é&;<>_^"), max_size=60))
def test_tokens_stand_in_order_and_leave_out_only_space(text):
    words, spans = tokenize(text)
    assert len(words) == len(spans)
    assert all(words)
    assert "".join("".join(text[start:stop].split()) for start, stop in spans) == "".join(text.split())


def test_an_acronym_is_tied_to_the_words_that_spell_it():
    words = tokenize("We train large graph neural networks (GNNs) on images (USA) with low-rank adaptation (LoRA).")[0]
    assert acronyms.definitions(words, "en") == {
        "gnn": ("graph", "neural", "networks"),
        "lora": ("low-rank", "adaptation"),
    }


def test_an_ignored_term_is_found_in_any_spelling_but_not_inside_a_word():
    wishes = Preferences(["Heat Islands", "art"])
    assert wishes.ignores(["urban", "heat-island", "effect"], "en")
    assert not wishes.ignores(["heart", "attack"], "en")
