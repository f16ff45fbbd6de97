"""Maps of other languages than English, and of several at once."""

import csv
import json
import runpy
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import conspectus
from conspectus.errors import ModelError
from conspectus.text import languages
from conspectus.text.encoders import MULTILINGUAL, hub, open_encoder

FIXTURES = Path(__file__).parents[1] / "fixtures"
SUBJECTS = {
    "en": [
        ("Dogs", "bark at the postman", "wag their tails", "chew on old bones", "walk on a lead"),
        ("Batteries", "lose charge in the cold", "power electric cars", "need lithium and cobalt", "age when charged"),
        ("Volcanoes", "throw out lava and ash", "erupt after earthquakes", "bury towns in ash", "have deep craters"),
    ],
    "de": [
        ("Hunde", "bellen den Briefträger an", "wedeln mit dem Schwanz", "kauen Knochen", "gehen an der Leine"),
        ("Batterien", "verlieren Ladung bei Kälte", "treiben Autos an", "brauchen Lithium", "altern beim Laden"),
        ("Vulkane", "speien Lava und Asche", "brechen nach Erdbeben aus", "begraben Städte", "haben tiefe Krater"),
    ],
}
FRAMES = {
    "en": ("{} {}, as we know.", "It is said that {} {}.", "{} often {} in these years."),
    "de": ("{} {}, wie wir wissen.", "Man sagt, {} {}.", "Auch {} {}, und das oft."),
}
POLISH = [
    f"{subject} {rest}, {ending}."
    for subject, *rests in [
        ("Pszczoły", "zbierają pyłek na łące", "robią miód w ulu", "giną od pestycydów", "bronią swojej królowej"),
        ("Pociągi", "spóźniają się na dworzec", "jadą po nowych torach", "wożą pasażerów", "stoją na peronie"),
        ("Wulkany", "wyrzucają lawę i popiół", "wybuchają po trzęsieniu ziemi", "mają kratery", "niszczą miasta"),
    ]
    for rest in rests
    for ending in ("jak wszyscy wiedzą", "ale nie zawsze", "ponieważ tak już jest")
]

pytestmark = pytest.mark.usefixtures("multilingual_encoder")


def mixed(**fields):
    return [
        {"id": f"{number}-{code}-{len(rest)}{rest[:9]}-{place}", "text": frame.format(subject, rest), **fields}
        for code, subjects in SUBJECTS.items()
        for number, (subject, *rests) in enumerate(subjects)
        for rest in rests
        for place, frame in enumerate(FRAMES[code])
    ]


@pytest.fixture(scope="module")
def mixed_map(multilingual_encoder):
    return conspectus.build_map(mixed())


def named(topic_map, name):
    return next(topic for topic in topic_map.topics if topic.name == name)


def test_documents_group_by_subject_whatever_their_language(mixed_map):
    assert mixed_map.built_with["encoder"] == MULTILINGUAL
    for number, ((english, *_), (german, *_)) in enumerate(zip(*SUBJECTS.values(), strict=True)):
        topic = named(mixed_map, english)
        assert set(topic.documents) == {one["id"] for one in mixed() if one["id"].startswith(str(number))}
        assert german in topic.aliases
        assert topic.extra["names"] == {"de": german}


def test_the_names_are_in_the_given_language_and_stay_so_in_an_update():
    topic_map = conspectus.build_map(mixed(), language="German")
    assert topic_map.built_with["language"] == "de"
    assert "Dogs" in named(topic_map, "Hunde").aliases
    later = topic_map.with_documents([{"id": "new", "text": "Les chiens aboient et rongent des os dans le jardin."}])
    assert "new" in named(later, "Hunde").documents
    assert later.documents.documents[-1].fields["language"] == "fr"


def test_an_english_map_files_an_update_in_another_language():
    english, german = ([one for one in mixed() if f"-{code}-" in one["id"]] for code in ("en", "de"))
    before = conspectus.build_map(english)
    assert before.built_with["encoder"] != MULTILINGUAL
    after = before.with_documents(german)
    assert after.extra["recipe"]["encoder"] == MULTILINGUAL
    filed = {id_ for id_ in named(after, "Volcanoes").documents if "-de-" in id_}
    assert filed == {one["id"] for one in german if one["id"].startswith("2")}


def test_tickets_get_no_subjects_of_news_and_no_command_as_a_name():
    wishes = ["Lösche mein Konto", "Zeige meine Rechnung", "Sende das Paket", "Ändere mein Passwort"]
    endings = ["", "", "", " bitte sofort, es eilt", " bitte noch heute, danke", ", ich warte schon so lange"]
    topic_map = conspectus.build_map([wish + ending for wish in wishes for ending in endings])
    assert {topic.name for topic in topic_map.topics} == {"Konto", "Rechnung", "Paket", "Passwort"}


def test_an_english_command_is_no_name_either():
    wishes = ["Show my invoice", "Delete my account", "Send the parcel"] * 5
    assert {topic.name for topic in conspectus.build_map(wishes).topics} == {"Invoice", "Account", "Parcel"}


def test_a_table_ends_with_the_language(mixed_map, tmp_path):
    mixed_map.save(tmp_path / "map.csv")
    rows = list(csv.DictReader((tmp_path / "map.csv").read_text("utf-8-sig").splitlines()))
    assert [row["language"] for row in rows] == [one["id"].split("-")[1] for one in mixed()]


def test_each_document_has_its_language_beside_what_the_input_says(mixed_map):
    assert all(one.fields["language"] == one.id.split("-")[1] for one in mixed_map.documents)
    told = conspectus.build_map(mixed(language="unknown")).documents
    assert {(one.fields["language"], one.fields["detected_language"]) for one in told} == {
        ("unknown", "en"),
        ("unknown", "de"),
    }


@pytest.mark.parametrize(("name", "code"), [("german", "de"), ("french", "fr")])
def test_a_supported_language_has_names_without_function_words_and_no_warning(name, code, caplog):
    topic_map = conspectus.build_map(FIXTURES / f"{name}.jsonl")
    assert len(topic_map.topics) >= 3
    ends = {topic.name.split()[end].lower() for topic in topic_map.topics for end in (0, -1)}
    assert not ends & languages.get(code).function_words
    assert "best effort" not in caplog.text
    assert not any("language" in one.fields for one in topic_map.documents)


def test_an_unsupported_language_still_gets_its_groups(caplog):
    topic_map = conspectus.build_map(POLISH)
    texts = {one.id: one.text for one in topic_map.documents}
    for name in ("Pszczoły", "Pociągi", "Wulkany"):
        assert {texts[id_] for id_ in named(topic_map, name).documents} == {one for one in POLISH if name in one}
    words = {word for topic in topic_map.topics for word in topic.name.lower().split()}
    assert not words & {"jak", "ale", "nie", "na", "się", "ponieważ", "tak", "już", "jest", "wszyscy", "zawsze"}
    assert "best effort" in caplog.text


def test_groups_are_labelled_in_their_language():
    german = [one for one in mixed() if "-de-" in one["id"]]
    found = conspectus.label_groups(german, [one["id"][0] for one in german])
    assert [one["labels"][0]["text"] for one in found] == ["Hunde", "Batterien", "Vulkane"]


def test_without_the_encoder_a_map_is_built_and_says_what_it_lacks(monkeypatch, caplog):
    def refuse(name, *_):
        raise hub.UnavailableError(f"The encoder {name} is not on this machine.")

    monkeypatch.setattr(hub, "fetched", refuse)
    topic_map = conspectus.build_map([one for one in mixed() if "-de-" in one["id"]])
    assert topic_map.built_with["encoder"] == "static"
    assert len(named(topic_map, "Hunde").documents) == 12
    assert MULTILINGUAL in caplog.text
    assert "knows only English" in caplog.text


def test_the_encoder_puts_translations_together_and_no_text_hangs_on_another(multilingual_encoder):
    texts = [
        "The children play outside.",
        "Дети играют на улице.",
        "孩子们在外面玩。",
        "The train leaves at noon.",
        "",
        "\ud800",
    ]
    vectors = multilingual_encoder.encode(texts)
    assert (vectors[1:3] @ vectors[0] > 0.75).all()
    assert vectors[3] @ vectors[0] < 0.3
    assert not vectors[4:].any()
    assert np.array_equal(multilingual_encoder.encode(texts[1:2])[0], vectors[1])


def test_the_encoder_opens_from_a_folder_and_other_weights_of_its_shape_do_not(multilingual_encoder, tmp_path):
    files = hub.cached(MULTILINGUAL)
    for path in (files.model, files.tokenizer):
        (tmp_path / path.name).symlink_to(path)
    assert np.array_equal(open_encoder(tmp_path).encode(["Honig"]), multilingual_encoder.encode(["Honig"]))
    (tmp_path / files.model.name).unlink()
    (tmp_path / files.model.name).write_bytes(bytes(10_000))
    with pytest.raises(ModelError, match="holds no encoder"):
        open_encoder(tmp_path)


def test_english_and_german_abstracts_of_three_subjects_give_three_topics(shared):
    topic_map = conspectus.build_map(shared / "cases/english-german-mix/abstracts.csv")
    codes = {one.id: one.fields["language"] for one in topic_map.documents}
    for topic in topic_map.topics[:3]:
        counts = Counter(codes[id_] for id_ in topic.documents)
        assert len({id_.partition(".")[0] for id_ in topic.documents}) == 1
        assert min(counts["de"], counts["en"]) >= 13  # Rounding can move a run of like templates to a topic apart.
    assert len({id_ for topic in topic_map.topics[:3] for id_ in topic.documents}) >= 112
    assert len({id_ for topic in topic_map.topics for id_ in topic.documents}) >= 118
    assert "verbindes" not in json.dumps(topic_map.to_json()).lower()


@pytest.mark.parametrize(
    ("name", "step", "subjects", "names"),
    [("news/fr", 3, 0.68, 0.5), ("sentences/zh", 2, 0.68, 0), ("requests/ar", 2, 0.6, 0)],
)
def test_floors_on_real_collections(shared, thinned, tmp_path, name, step, subjects, names):
    path = thinned(f"languages/test/{name}", step)
    conspectus.build_map(path).save(tmp_path / "map.json")
    scores = runpy.run_path(str(shared / "score/score_maps.py"))["score"](path, tmp_path / "map.json", 15)
    assert (np.array(scores[:2]) >= (subjects, names)).all(), scores
