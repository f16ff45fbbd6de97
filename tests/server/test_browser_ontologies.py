"""Teaching an ontology, in a browser."""

import csv
import re
import shutil

from knowledge.tiny_wiki import PAGES, SYSTEMS, dump_xml
from server.hosting import Hosted
from server.using import double_click, expect, fits_a_phone, from_menu, press, saved, told

import conspectus
from conspectus.knowledge.building import build_pack
from conspectus.ontology.answers import read_answers

FIELD = {
    "Rivers of Peru": "Neural networks",
    "Cheeses of France": "Neural networks",
    "Blue cheeses": "Cheeses of France",
    "Goat cheeses": "Cheeses of France",
}


def started(app, knowledge="tiny.pack"):
    """Return the path of a new ontology."""
    job = app.ended(app.api.post("/ontologies", json={"root": "Computing", "knowledge": knowledge}))
    return f"/ontologies/{job['result']['ontology']}"


def test_an_ontology_is_taught_by_answers_which_overrule_the_model(page, app):
    page.goto("/ontologies")
    page.get_by_label("Field").fill("Computng")
    press(page, "Start")
    expect(page.locator(".job")).to_contain_text(re.compile("Failed.*Computing"))
    page.reload()
    page.get_by_role("link", name="Change").click()
    expect(page.get_by_label("Field")).to_have_value("Computng")
    page.get_by_label("Field").fill("Computing")
    press(page, "Start")
    asked = page.locator(".question h2 > *").text_content()
    assert fits_a_phone(page)
    assert not [job for job in app.get("/jobs") if job["kind"] == "ontology"]

    def kept():
        page.get_by_role("button", name="Build").click()
        expect(page.get_by_role("button", name="Build")).to_have_count(0)
        _, table = saved(page, lambda: press(page, "CSV"))
        return {row["name"] for row in csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines())}

    page.keyboard.press("n")
    expect(page.locator(".answers [aria-pressed=true]")).to_have_text("No")
    expect(page.locator(".job")).to_have_count(0)
    assert asked not in kept()
    press(page.locator(".answers").get_by_role("group", name=asked), "Yes")
    expect(page.locator(".answers [aria-pressed=true]")).to_have_text("Yes")
    expect(page.locator(".job")).to_have_count(0)
    assert asked in kept()
    _, answers = saved(page, lambda: from_menu(page, "Download the answers"))
    assert read_answers(answers, "Computing") == {asked: True}
    from_menu(page, "Delete the ontology")
    press(page, "Delete")
    expect(page.locator("main")).to_contain_text("will be listed here")


def test_a_double_click_or_a_held_key_is_one_answer_which_can_be_undone(page, app):
    page.goto(path := started(app))
    question = page.locator(".question h2")
    first = question.text_content()
    double_click(page, page.locator(".question").get_by_text("Yes", exact=True), pause=300)
    expect(question).not_to_have_text(first)
    second = question.text_content()
    page.keyboard.down("n")
    expect(question).not_to_have_text(second)
    page.keyboard.down("n")
    page.keyboard.up("n")
    told(page, ": no.")
    assert list(app.get(path)["answers"].values()) == [True, False]
    press(page, "Undo")
    expect(question).to_have_text(second)
    told(page, "Took back")
    page.keyboard.press("Control+z")
    expect(question).to_have_text(first)
    assert app.get(path)["answers"] == {}
    app.api.delete(path)


def test_any_category_takes_an_answer_and_the_files_stay_until_new_ones_are_made(page, app, tmp_path):
    app.ended(app.api.post(f"{(path := started(app))}/build"))
    page.goto(path)
    search, section = page.get_by_role("searchbox"), page.locator(".left-out")
    search.press_sequentially("neural netwrks")
    press(section, "No")
    expect(section.get_by_role("alert")).to_contain_text("The nearest names are: Neural networks")
    expect(search).to_have_value("neural netwrks")
    search.fill("operating_systems")
    press(section, "No")
    told(page, "Operating systems")
    assert app.get(path)["answers"] == {"Operating systems": False}
    expect(page.locator(".built")).to_contain_text("from before your latest answers")
    name, pack = saved(page, lambda: press(page, "Pack"))
    (line,) = conspectus.link([conspectus.Document("one", text=SYSTEMS[0])], shutil.copy(pack, tmp_path / name))
    assert [link["title"] for link in line["links"]] == ["Operating systems"]
    press(page, "Undo")
    expect(page.locator(".built")).not_to_contain_text("from before")
    app.api.delete(path)


def test_what_was_left_out_is_listed_and_nothing_is_lost_without_the_pack(page, tmp_path, services):
    pages = {f"Category:{name}": f"[[Category:{parent}]]" for name, parent in FIELD.items()}
    (tmp_path / "own.xml").write_bytes(dump_xml(PAGES | pages))
    build_pack([tmp_path / "own.xml"], pack := tmp_path / "own.pack")
    with Hosted(tmp_path, services, "--knowledge", str(pack)) as app:
        page.goto(app.url + (path := started(app, "own.pack")))
        rows = page.locator(".left-out li")
        expect(rows.first).to_contain_text(re.compile("Cheeses of France.*Under.*Neural networks.*2 subcategories"))
        page.get_by_role("searchbox").fill("peru riv")
        expect(rows).to_contain_text(["Rivers of Peru", "just this name"])
        press(rows.first, "Yes")
        expect(rows).to_have_count(1)
        press(page, "Build the ontology")
        assert "Rivers of Peru" in saved(page, lambda: press(page, "CSV"))[1].read_text("utf-8")
        pack.unlink()
        press(page.locator(".question"), "No")
        expect(page.locator(".asking")).to_contain_text(re.compile("own.pack.*moved or deleted.*--knowledge"))
    with Hosted(tmp_path, services) as app:
        page.goto(app.url + path)
        expect(page.locator(".asking")).to_contain_text(re.compile("started without it.*--knowledge own.pack"))
        assert "Rivers of Peru" in saved(page, lambda: press(page, "CSV"))[1].read_text("utf-8")
        assert app.get(path)["answers"] == {"Rivers of Peru": True}
        assert fits_a_phone(page)
