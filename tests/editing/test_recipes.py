"""A map remembers what made it, and a stranger's recipe makes us do nothing unasked."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from editing.invented import WORDS, documents, things
from text.tiny_encoder import Hub, write_encoder

import conspectus
from conspectus import ConspectusError, export
from conspectus.api import building, recipes
from conspectus.maps.recipe import Recipe
from conspectus.text.encoders import DEFAULT, hub

RELEASED = Path(__file__).parents[1] / "fixtures" / "released"
KNOWN, NEW = documents(list(WORDS)[:4], range(8)), documents(["bread"], range(8))


def recipe_in(path):
    return json.loads(Path(path).read_text("utf-8"))["recipe"]


def with_recipe(recipe):
    export.save_documents(NEW, "new.jsonl")
    export.save_map(replace(things(), extra={"recipe": recipe}), "map.json")


@pytest.fixture
def readers(monkeypatch):
    """The readers that builds were given."""
    given, build = [], building.build
    monkeypatch.setattr(building, "build", lambda *arguments: given.append(arguments[1]) or build(*arguments))
    return given


def test_a_rebuild_and_an_update_change_only_what_is_given(run):
    export.save_documents(KNOWN, "known.jsonl")
    export.save_documents(NEW, "new.jsonl")
    Path("ignore.txt").write_text("village\nharbour\n")
    Path("same.csv").write_text("label,replace by\nnectar,honey\ntunnel,\n")
    options = ("--ignore", "ignore.txt", "--synonyms", "same.csv", "--language", "en", "--encoder", "static")
    assert run("map", "known.jsonl", *options, "--topics", 6, "--selector", "coverage", "-o", "a.json").exit_code == 0
    assert run("map", "known.jsonl", *options, "--topics", 6, "-o", "direct.json").exit_code == 0
    first = recipe_in("a.json")
    assert first["ignore"] == ["village", "harbour"]
    assert (first["synonyms"], first["dropped"]) == ([["honey", "nectar"]], ["tunnel"])
    Path("same.csv").unlink()
    Path("ignore.txt").write_text("yeast\n")

    assert run("map", "a.json", "--selector", "learned", "-o", "b.json").exit_code == 0
    assert recipe_in("b.json") == first | {"selector": "learned"}
    assert conspectus.load_map("b.json").topics == conspectus.load_map("direct.json").topics
    assert run("map", "new.jsonl", "--update", "a.json", "--ignore", "ignore.txt").exit_code == 0
    assert recipe_in("a.json") == first | {"ignore": ["yeast"]}
    assert (
        "yeast" not in str([one.fields["keyphrases"] for one in conspectus.load_map("a.json").documents[-8:]]).lower()
    )
    assert run("map", "b.json", "--topics", 2, "-o", "c.json").exit_code == 0
    assert recipe_in("c.json")["topics"] == 2


def test_an_item_takes_along_what_depends_on_it():
    recipe = Recipe(knowledge="/a.pack", only_knowledge=True, model="/a.model")
    assert recipe.changed({"knowledge": "builtin", "selector": "coverage"}) == Recipe(selector="coverage")
    assert Recipe(selector="coverage").changed({"model": "/a.model"}) == Recipe(model="/a.model")


def test_files_are_found_from_any_folder_and_stay_out_of_what_is_published(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_encoder(tmp_path / "tiny")
    shutil.copy(RELEASED / "maps.model", "own.model")
    built = conspectus.build_map(KNOWN, encoder="tiny", model="own.model", ignore=["a private term"])
    monkeypatch.chdir(tmp_path / "tiny" / "onnx")
    assert built.rebuilt().extra["recipe"] == built.extra["recipe"]
    assert built.built_with["encoder"] == "tiny"
    for name, text in (("map.html", True), ("map.md", True), ("map.ttl", True), ("map.json", False)):
        built.save(name, text=text)
        for content in (Path(name).read_text("utf-8"), built._repr_html_()):
            assert "a private term" not in content
            assert str(tmp_path) not in content
    (tmp_path / "tiny").rename(tmp_path / "moved")
    with pytest.raises(ConspectusError, match=r"tiny, which is not here.*--encoder"):
        built.with_documents(NEW)
    assert built.with_documents(NEW, encoder=tmp_path / "moved").extra["recipe"]["encoder"] == str(tmp_path / "moved")


def test_a_map_without_a_recipe_is_filed_on_static_and_rebuilt_on_the_default(run, real_encoder, readers):
    export.save_documents(NEW, "new.jsonl")
    assert run("map", "new.jsonl", "--update", RELEASED / "table-map.json", "-o", "more.json").exit_code == 0
    assert conspectus.load_map("more.json").rebuilt().built_with["encoder"] == DEFAULT
    assert [reader.encoder.name for reader in readers] == ["static", DEFAULT]


def test_a_published_map_still_tells_its_encoder_and_that_it_was_crawled():
    pages = tuple(replace(one, url=f"https://example.org/{one.id}", fields={"score": 0.9}) for one in KNOWN)
    bare = replace(things(), built_with={"encoder": DEFAULT, "selector": ["?"]})
    assert Recipe.of(bare) == Recipe(DEFAULT)
    assert Recipe.of(replace(bare, documents=replace(KNOWN, documents=pages))).is_directory


def test_a_recipe_alone_sends_nothing_to_a_host(run, tmp_path, monkeypatch):
    monkeypatch.setattr(hub, "fetched", lambda *_: pytest.fail("a download was started"))
    with Hub(tmp_path) as host:
        with_recipe({"encoder": "static", "knowledge": f"{host.url}/api.php", "only_knowledge": True})
        for arguments in (("map.json", "--selector", "coverage"), ("new.jsonl", "--update", "map.json")):
            result = run("map", *arguments, "-o", "out.json")
            assert (result.exit_code, host.asked) == (0, [])
            assert "sends no phrases to a wiki" in result.stderr
            assert "Give --knowledge" in result.stderr
    assert recipe_in("out.json")["knowledge"] == f"{host.url}/api.php"
    with_recipe({"encoder": "stranger/model"})
    result = run("map", "new.jsonl", "--update", "map.json")
    assert result.exit_code == 1
    assert "stranger/model, which is not here" in result.stderr


def test_a_file_that_is_gone_or_not_on_offer_is_left_out_with_a_warning(caplog):
    model = str(RELEASED / "maps.model")
    assert recipes.followed(Recipe(knowledge="/gone.pack", model=model), {}) == Recipe(model=model)
    assert "Give --knowledge" in caplog.text
    assert recipes.followed(Recipe(model=f"/{model}"), {}) == Recipe()
    assert recipes.followed(Recipe(knowledge=model, model=model), {}, offered=set()) == Recipe()


def test_a_wikis_password_is_not_saved():
    address = "https://me:secret@wiki.example/api.php?key=secret"
    saved = Recipe(knowledge=address).saved_in(things())
    assert saved.extra["recipe"]["knowledge"] == "https://wiki.example/api.php"
    assert recipes.followed(Recipe.of(saved), {}, offered={address}).knowledge == address


@pytest.mark.parametrize(
    "recipe",
    [
        None,
        [],
        {"encoder": 3},
        {"knowledge": "a\0"},
        {"selector": []},
        {"topics": 0},
        {"ignore": "x"},
        {"synonyms": ["x"]},
    ],
)
def test_a_damaged_recipe_is_an_error_only_where_it_is_needed(run, recipe):
    with_recipe(recipe)
    result = run("map", "new.jsonl", "--update", "map.json")
    assert result.exit_code == 1
    assert "recipe is damaged" in result.stderr
    assert run("map", "map.json", "-o", "map.md").exit_code == 0


def test_odd_and_unknown_items_do_no_harm(run):
    with_recipe({"ignore": ["", " "], "synonyms": [[], [""], ["", "hive"]], "from a later release": 1})
    assert run("map", "new.jsonl", "--update", "map.json").exit_code == 0


def test_own_vectors_follow_the_input_rows(readers):
    rows = [{"id": one.id, "title": one.title, "text": one.text, "doi": f"10.5555/{one.id}"} for one in KNOWN]
    rows = [{"id": "empty", "title": "", "text": "", "doi": ""}, *rows, rows[0] | {"id": "twin"}]
    built = conspectus.build_map(rows, vectors=np.eye(len(rows)) * 1e300)
    (reader,) = readers
    assert (reader.encoder.name, len(reader.vectors)) == ("static", len(KNOWN))
    assert np.flatnonzero(reader.vectors[built.documents[0].id]).tolist() == [1, len(rows) - 1]
    assert np.array_equal(reader.vectors["bees1"], np.eye(len(rows))[2])
    for attempt in (lambda: built.with_documents(NEW), built.rebuilt):
        with pytest.raises(ConspectusError, match=r"own vectors.*encoder="):
            attempt()
    assert built.rebuilt(encoder="static").built_with["encoder"] == "static"


@pytest.mark.parametrize(
    ("vectors", "cause"),
    [
        (np.ones((3, 2)), r"shape \(3, 2\).* 4 rows"),
        (np.ones(4), "shape"),
        (np.ones((4, 0)), "shape"),
        ([[1], [1], [1], [1, 2]], "no table of numbers"),
        ([["1"]] * 4, "no table of numbers"),
        ([[1], [1], [np.nan], [1]], "index 2 holds NaN"),
        (np.zeros((4, 2)), "all zero"),
    ],
)
def test_wrong_vectors_are_refused(vectors, cause):
    with pytest.raises(ConspectusError, match=cause):
        conspectus.build_map(["Bees", "", None, "Ships"], vectors=vectors)


def test_vectors_and_an_encoder_exclude_each_other():
    with pytest.raises(ConspectusError, match="either"):
        conspectus.build_map(["Bees"], vectors=[[1]], encoder="static")
