import pytest

from conspectus.documents import Document
from conspectus.errors import InputError
from conspectus.text import languages
from conspectus.text.analysis import analyse, analyse_all
from conspectus.text.languages import detection

GERMAN = "Die Stadt pflanzt neue Bäume, weil der Schatten die Straßen im Sommer kühlt."
FRENCH = "La ville plante des arbres, parce que leur ombre rafraîchit les rues pendant les étés."
SWEDISH = "Staden planterar nya träd, eftersom deras skugga kyler gatorna och husen på sommaren."


def whole_phrases(text):
    found = analyse(Document("1", text=text))
    return {" ".join(found.words[one.start : one.stop]) for one in found.mentions if one.opens and one.closes}


def test_whole_noun_phrases_are_found():
    text = "The controller achieves robust tracking. We apply model predictive control to legged robots."
    assert whole_phrases(text) == {"controller", "robust tracking", "model predictive control", "legged robots"}


def test_quantities_are_no_phrases():
    assert whole_phrases("They took 20 mg of clonidine.") == {"clonidine"}


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("We derive a posteriori estimates.", "a-posteriori estimates"),
        ("We solve the least squares problem.", "least-squares problem"),
        ("We simulate the spin-1/2 chain.", "spin-1/2 chain"),
        ("They took aspirin 50 mg.", "aspirin"),
    ],
)
def test_a_bound_expression_stays_whole_and_a_dose_stays_out(text, phrase):
    assert whole_phrases(text) == {phrase}


@pytest.mark.parametrize(
    ("text", "piece"),
    [
        ("We decode low-density parity-check (LDPC) codes.", "low-density parity-check"),
        ("We prove the Iwasawa main conjecture.", "Iwasawa"),
        ("We prove the Birch and Swinnerton-Dyer formula.", "Birch"),
    ],
)
def test_what_qualifies_a_later_noun_is_no_whole_phrase(text, piece):
    assert piece not in whole_phrases(text)
    assert piece in whole_phrases(f"We speak of {piece}.")


def test_section_labels_and_copyright_lines_are_left_out():
    text = "BACKGROUND: Street trees cool cities. RESULTS: Green roofs cool houses. © 2020 Example Press Ltd."
    words = analyse(Document("1", text=text)).words
    assert {"trees", "roofs"} <= set(words)
    assert not {"BACKGROUND", "RESULTS", "Press"} & set(words)


def test_a_title_in_capitals_is_not_a_row_of_acronyms():
    found = analyse(Document("1", "GREEN ROOFS UNDER DROUGHT"))
    assert found.words[1 : found.title_stop] == ["green", "roofs", "under", "drought"]


def test_each_document_gets_its_own_language_and_others_a_warning(caplog):
    texts = ["The city plants trees, because their shade cools the streets.", GERMAN, FRENCH, SWEDISH]
    found = analyse_all([Document(str(number), text=text) for number, text in enumerate(texts)])
    assert [one.language for one in found] == ["en", "de", "fr", "sv"]
    assert "1 of 4 documents" in caplog.text


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_passage_in_the_other_language_gives_its_nouns_and_no_function_words(language):
    text = "Das Paket ist nicht da, wenn der Server ausfällt. The mirror is slow when it has many of them."
    found = analyse(Document("1", text=text), language)
    assert {" ".join(found.words[one.start : one.stop]) for one in found.mentions} == {"Paket", "Server", "mirror"}


def test_a_text_too_short_to_tell_goes_with_the_others():
    assert detection.detect_all([GERMAN] * 3 + ["2024"])[-1] == "de"


@pytest.mark.parametrize("given", ["DE", "de-AT", "German", " deutsch "])
def test_a_language_is_taken_as_people_type_it(given):
    assert languages.language_code(given) == "de"


def test_an_unknown_language_gets_the_choices():
    with pytest.raises(InputError, match="Give one of these codes"):
        languages.language_code("Elvish")
