import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conspectus.text.sentences import split_sentences


def split(text, language="en"):
    return [text[begin:end] for begin, end, _ in split_sentences(text, language)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["It grows approx. five times as fast as Bacillus sp. cells.", "See Eq. 4 for why."],
        ["The site runs on ASP.NET today.", "It is slow."],
        ["It wins in two ways: (1) It is complete, and (2) It is fast.", "We tested it.", "It held."],
        ["The minister had no comment.", '"We will see," he said.'],
        ['The campaign "Save the bees!" (STB) began in May.', "It failed."],
        ["mRNA levels fell.", "p53 rose."],
    ],
)
def test_only_true_ends_part_sentences(sentences):
    assert split(" ".join(sentences)) == sentences


def test_german_abbreviations_and_dates_end_no_sentence():
    sentences = ["Das gilt z. B. ab dem 3. Mai.", "Dr. Müller widerspricht.", "200 Gäste hören zu."]
    assert split(" ".join(sentences), "de") == sentences


def test_a_heading_is_parted_from_wrapped_text_and_the_text_is_not():
    sentence = (
        "The survey was paid for by the city of Hamburg and carried out by Anna Berg with Ole Lund " * 3 + "today."
    )
    wrapped = textwrap.fill(sentence, 60)
    assert split(f"Urban trees\n{wrapped}") == ["Urban trees", wrapped]


def test_items_on_lines_of_their_own_are_sentences():
    items = ["Fire doused on the top floors", "Nobody was hurt in the blaze", "Hotel reopens on next Monday"]
    assert split("\n".join(items)) == items


def test_stray_quotation_marks_swallow_no_passage():
    passage = 'He called it "odd. ' + "The river rose by another metre that night. " * 15 + 'They said "no".'
    assert len(split(passage)) == 17


@given(st.text(st.sampled_from(list("aB1 .!\"'()\n•é—\ud800")), max_size=60))
def test_sentences_are_in_order_and_never_overlap(text):
    edges = [edge for begin, end, _ in split_sentences(text, "en") for edge in (begin, end)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)
