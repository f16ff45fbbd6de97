"""Python, the command line and the app give the same map."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from crawler.web import Site, portal
from editing.invented import WORDS, documents, things
from net.loopback import without_proxies
from server.hosting import Hosted
from text.tiny_encoder import write_encoder

import conspectus
from conspectus import export
from conspectus.api.updating import update_map
from conspectus.api.web import building
from conspectus.api.web.offer import Offer
from conspectus.export.saved_map import render_map
from conspectus.maps.recipe import Recipe
from conspectus.workspace.maps import Stored


@pytest.fixture
def inputs(run):
    export.save_documents(documents(list(WORDS)[:4], range(8)), "known.jsonl")
    export.save_documents(documents(["bread"], range(8)), "new.jsonl")


def upload(app, name, **fields):
    return app.upload(name, Path(name).read_bytes(), **fields)


def assert_same(app, job, path, in_python):
    assert job["state"] == "done", job
    in_app = app.get(f"/maps/{job['result']['map']}/download/json")
    by_command, by_python = json.loads(Path(path).read_text("utf-8")), json.loads(render_map(in_python))
    assert in_app["topics"]
    for key in ("topics", "documents", "recipe", "built_with"):
        assert in_app[key] == by_command[key] == by_python[key], key


def test_files(app, run, inputs):
    run("map", "known.jsonl", "--topics", 7, "-o", "map.json")
    assert_same(app, upload(app, "known.jsonl", topics=7), "map.json", conspectus.build_map("known.jsonl", 7))


def test_a_crawl_and_its_rebuild(app, run, monkeypatch):
    without_proxies(monkeypatch)
    with Site(portal(size=6)) as site:
        like, limits = f"{site.url}/2/0.html", {"threshold": 0, "delay": 0}
        run("crawl", "--like", like, "--from", site.url, "--threshold", 0, "--delay", 0, "-o", "map.json")
        directory = conspectus.build_directory(conspectus.crawl(like, site.url, **limits).documents)
        job = app.ended(app.api.post("/crawl", data={"like": like, "starts": site.url, **limits}))
    assert_same(app, job, "map.json", directory)
    run("map", "map.json", "--selector", "learned", "-o", "again.json")
    job = app.ended(app.api.post(f"/maps/{job['result']['map']}/rebuild", json={}))
    assert_same(app, job, "again.json", directory)
    assert directory.extra["recipe"]["is_directory"]


def test_a_rebuild_and_an_update(app, run, inputs, pack):
    settings = {"encoder": "static", "ignore": ["harbour"], "synonyms": [["honey", "nectar"]], "language": "en"}
    saved = conspectus.build_map("known.jsonl", 9, selector="coverage", knowledge=pack, **settings)
    saved.save("map.json")
    id_ = upload(app, "map.json")["result"]["map"]
    assert app.get(f"/maps/{id_}")["origin"]["building"] == {"knowledge": pack.name, "topics": 9, "taught": False}
    run("map", "map.json", "--topics", 5, "--language", "en", "-o", "map.json")
    rebuilt = saved.rebuilt(topics=5)
    assert_same(app, app.ended(app.api.post(f"/maps/{id_}/rebuild", json={"topics": 5})), "map.json", rebuilt)
    run("map", "new.jsonl", "--update", "map.json")
    assert_same(app, upload(app, "new.jsonl", map=id_), "map.json", update_map(rebuilt, "new.jsonl"))
    assert Recipe.of(conspectus.load_map("map.json")) == replace(Recipe.of(saved), topics=5)


@pytest.mark.parametrize("recipe", [Recipe("static", "wikipedia"), Recipe("static", __file__, model=__file__)])
def test_an_uploaded_recipe_chooses_no_wiki_and_no_file(app, inputs, recipe):
    id_ = app.add("map.json", render_map(recipe.saved_in(things())))
    for job in (upload(app, "new.jsonl", map=id_), app.ended(app.api.post(f"/maps/{id_}/rebuild", json={}))):
        assert job["state"] == "done", job
        assert any("uses only what you choose" in note["text"] for note in job["notes"])


def test_an_encoders_folder_is_read_only_if_the_app_was_started_with_it(app, services, inputs, tmp_path):
    folder = write_encoder(tmp_path / "tiny")
    saved = render_map(Recipe(str(folder)).saved_in(things()))
    id_ = app.add("map.json", saved)
    assert "Start the app with --encoder" in upload(app, "new.jsonl", map=id_)["error"]
    assert "not on offer" in app.correct(id_, kind="add", names=["Honey"]).json()["error"]
    assert app.correct(id_, kind="rename", topic="bees", name="Honey").is_success
    with Hosted(tmp_path, services, "--encoder", "tiny") as own:
        assert upload(own, "new.jsonl", map=own.add("map.json", saved))["state"] == "done"
        made = own.get(f"/maps/{upload(own, 'known.jsonl')['result']['map']}")
    assert made["map"]["recipe"]["encoder"] == str(folder)


def test_a_stored_map_without_a_recipe_gets_that_of_its_origin():
    origin = {"start": {"start": "crawl"}, "building": {"knowledge": "wikipedia", "topics": 9, "taught": True}}
    stored = Stored("map", 1, "collection", origin, things())
    wanted = Recipe(knowledge="wikipedia", topics=9, model=building.TAUGHT, is_directory=True)
    assert Recipe.of(building.with_recipe(stored, Offer())) == wanted
    assert building.offered(stored, Offer()) == {"wikipedia"}
