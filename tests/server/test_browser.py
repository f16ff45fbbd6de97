"""The whole app, as a person uses it."""

import csv
import json
import re
import threading
from collections import Counter
from dataclasses import replace

import pytest
from crawler.web import Site, portal
from export.samples import nickelates, tickets
from net.loopback import Answer
from server.hosting import saved_map
from server.using import confirm, expect, file, fits_a_phone, from_menu, press, rate, saved, told, topic

from conspectus.api.web.maps import PAGED_ABOVE
from conspectus.export.saved_map import render_map
from conspectus.ontology.answers import read_answers

BEES = "title,abstract\n" + "".join(
    f"Honey bees in apiary {n},Honey bees gather nectar and pollen for the hive. Beekeepers weighed colony {n}.\n"
    for n in range(8)
)


def id_in(page):
    return re.search(r"/(?:maps|ontologies)/(\w+)", page.url)[1]


def search(page, query):
    page.goto("/")
    page.get_by_label("Query", exact=True).fill(query)
    press(page, "Make the map")


def test_a_search_is_mapped_corrected_run_again_and_rebuilt(page, app, services, monkeypatch):
    search(page, "city")
    expect(page.locator(".masthead")).to_contain_text("30 documents")
    page.locator("[data-topic]:visible").first.click()
    press(page, "Rename")
    page.get_by_label("Name", exact=True).fill("<b>Mine</b>")
    confirm(page, "Rename")
    before = {name: one["id"] for name, one in app.topics(id_in(page)).items()}

    monkeypatch.setattr(services, "works", 35)
    press(page, "Documents")
    expect(page.get_by_label("Query", exact=True)).to_have_value("city")
    confirm(page, "Add documents")
    press(page, "5 new")
    expect(page.locator(".badge.new")).to_have_count(5)
    assert before.items() <= {name: one["id"] for name, one in app.topics(id_in(page)).items()}.items()
    assert fits_a_phone(page)

    from_menu(page, "Rebuild the map")
    confirm(page, "Rebuild")
    expect(page.locator(".notes")).to_contain_text("Rebuilt")
    expect(topic(page, "<b>Mine</b>")).to_be_visible()


def test_a_search_can_be_cancelled_fail_and_be_changed(page, app, services, monkeypatch):
    asked, released = threading.Event(), threading.Event()
    monkeypatch.setattr(services, "respond", lambda _: (asked.set(), released.wait(), Answer(status=400))[-1])
    search(page, "slow")
    assert asked.wait(180)
    press(page, "Cancel")
    expect(page.locator(".job")).to_contain_text("Cancelled")
    released.set()
    press(page, "Try again")
    expect(page.locator(".job")).to_contain_text(re.compile("Failed.*OpenAlex"))
    page.get_by_role("link", name="Change").click()
    expect(page.get_by_label("Query", exact=True)).to_have_value("slow")
    press(page, "Dismiss")
    expect(page.locator(".job")).to_have_count(0)
    assert app.get("/jobs") == []


def test_every_correction_is_made_undone_and_exported(page, app, map_id):
    page.goto(f"/maps/{map_id}")
    topic(page, "Green roofs").click()
    press(page, "Rename")
    page.get_by_label("Name", exact=True).fill("heat waves")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("already has a topic")
    press(page, "Second best 40%")
    confirm(page, "Rename")

    press(page, "Move")
    page.get_by_role("radio", name="Street trees").check()
    confirm(page, "Move")
    page.get_by_role("button", name="Take out of this topic").first.click()
    told(page, "Took a document out")
    page.get_by_role("button", name="Put into a topic").first.click()
    page.get_by_role("radio", name="Heat waves").check()
    confirm(page, "Put in")

    topic(page, "Air pollution").click()
    press(page, "Merge")
    page.get_by_role("radio", name="Heat waves").check()
    confirm(page, "Merge")
    press(page, "Remove")
    expect(topic(page, "Heat waves")).to_have_count(0)
    page.keyboard.press("Control+z")
    told(page, "Undone: Removed “Heat waves”")

    press(page, "Topics")
    page.locator("dialog [type=file]").set_input_files(file("mine.txt", b"Storm drains\r\nSedum\r\n"))
    expect(page.locator("textarea")).to_have_value("Storm drains\nSedum")
    confirm(page, "Add")
    topics = app.topics(map_id)
    sizes = {"Storm drains": 6, "Sedum": 6, "Second best": 5, "Heat waves": 13, "Street trees": 12, "Flood risk": 6}
    assert {name: len(one["documents"]) for name, one in topics.items()} == sizes
    assert topics["Second best"]["broader"] == [topics["Street trees"]["id"]]

    from_menu(page, "Download")
    page.get_by_role("radio", name="CSV").check()
    name, path = saved(page, lambda: confirm(page, "Download"))
    rows = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
    assert (name, sum("Second best" in row["topics"] for row in rows)) == ("City.csv", 5)


def test_a_download_says_which_columns_it_holds(page, app):
    rows = (
        f"Hives {n},Honey bees gather nectar. We weighed colony {n}.,{'AB'[n % 2]},k{n}@example.org" for n in range(8)
    )
    id_ = app.add("bees.csv", "\n".join(["title,text,Apiary,Keeper", *rows]).encode())
    page.goto(f"/maps/{id_}")
    from_menu(page, "Download")
    expect(page.locator(".columns")).to_contain_text("It holds the columns id, title, text, Apiary.")
    page.get_by_label("Leave out the documents’ texts").check()
    expect(page.locator(".columns")).to_contain_text("It holds the columns id, title.")
    page.get_by_role("checkbox", name="Apiary").check()
    content = saved(page, lambda: confirm(page, "Download"))[1].read_text("utf-8")
    assert ('"Apiary": "A"' in content, "@example.org" in content, "We weighed" in content) == (True, False, False)


def test_a_second_tab_is_told_and_overwrites_nothing(page, app, map_id):
    page.goto(f"/maps/{map_id}#topic=t0")
    press(page, "Rename")
    app.correct(map_id, kind="rename", topic="t0", name="From elsewhere").raise_for_status()
    page.get_by_label("Name", exact=True).fill("From here")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("changed elsewhere")
    expect(topic(page, "From elsewhere")).to_be_visible()
    confirm(page, "Rename")
    assert "From here" in app.topics(map_id)


def test_a_dropped_file_brings_a_proposed_topic(page, app, map_id):
    page.goto(f"/maps/{map_id}")
    press(page, "Documents")
    drop = """text => { const dataTransfer = new DataTransfer(); dataTransfer.items.add(new File([text], "bees.csv"));
                        dispatchEvent(new DragEvent("drop", { dataTransfer })) }"""
    page.evaluate(drop, BEES)
    expect(page.locator(".dropzone li")).to_contain_text("bees.csv")
    confirm(page, "Add documents")
    page.get_by_role("button", name="proposed topic").click()
    press(page, "Keep")
    told(page, "Kept")
    kept = list(app.topics(map_id).values())[5]
    assert (len(kept["documents"]), "proposed" in kept) == (8, False)


def test_maps_are_listed_renamed_and_deleted(page, map_id):
    page.goto("/")
    row = page.locator(".listing li", has=page.locator(f"[href='/maps/{map_id}']"))
    from_menu(row, "Rename", "Actions for City")
    page.get_by_label("Title", exact=True).fill("Stadt")
    confirm(page, "Rename")
    assert fits_a_phone(page)
    from_menu(row, "Delete", "Actions for Stadt")
    confirm(page, "Delete")
    expect(row).to_have_count(0)
    page.goto(f"/maps/{map_id}")
    expect(page.locator("main")).to_contain_text("no such map")


def test_the_selector_is_taught_saved_used_and_reset(page, app, map_id, run, tmp_path):
    page.goto(f"/maps/{map_id}/teach")
    press(page, "Start teaching")
    names = page.locator(".look bdi")
    discarded = names.first.text_content()
    press(page, f"Discard {discarded}")
    expect(page.locator(".masthead")).to_contain_text("0 chosen, 1 discarded")
    press(page, f"Accept {(accepted := names.last.text_content())}")
    expect(page.locator(".masthead")).to_contain_text("1 chosen")
    expect(topic(page, accepted).first).to_be_visible()
    assert fits_a_phone(page)

    _, model = saved(page, lambda: press(page, "Save the selector"))
    (tmp_path / "city.json").write_bytes(render_map(saved_map()))
    assert run("map", "city.json", "--model", model, "-o", "taught.json").exit_code == 0
    press(page, "Use it on this map")
    press(page.get_by_role("dialog"), "Rebuild")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    assert list(app.topics(map_id)) == [
        one["name"] for one in json.loads((tmp_path / "taught.json").read_text())["topics"]
    ]

    page.goto(f"/maps/{map_id}/teach")
    from_menu(page, "Reset the selector")
    press(page, "Reset")
    expect(page.locator(".masthead")).to_contain_text("0 chosen, 0 discarded · learned from 0 choices")


@pytest.mark.parametrize(("kind", "charts"), [("labels", 1), ("keyphrases", 2), ("summaries", 4)])
def test_a_blind_review_gives_charts_and_a_file_to_train_on(page, app, run, tmp_path, kind, charts):
    data = saved_map()
    halves = [replace(one, id=f"half {one.id}", documents=one.documents[:3]) for one in data.topics]
    map_id = app.add("city.json", render_map(replace(data, topics=(*data.topics, *halves))))  # Enough labels to train.
    page.goto(f"/maps/{map_id}/review")
    page.get_by_role("radio", name=kind).check()
    press(page, "Start the review")
    rate(page, 3)
    page.get_by_role("link", name="Results so far").click()
    expect(page.locator(".chart")).to_have_count(charts)
    expect(page.locator(".chart").first).to_contain_text("100% in the upper two")
    assert fits_a_phone(page)

    path = f"/reviews/{app.get(f'/maps/{map_id}/reviews')[0]['id']}"
    while item := (review := app.get(path))["item"]:
        assert "source" not in json.dumps(item)
        levels = [(3, 0, 2)[place % 3] for place in range(len(item["parts"]))]
        rating = {"parts": levels, "answers": [1] * len(review["form"]["questions"])}
        app.api.put(f"{path}/ratings/{item['number']}", json=rating).raise_for_status()
    name, ratings = saved(page, lambda: press(page, "Download the ratings"))
    (tmp_path / name).write_bytes(ratings.read_bytes())
    trained = run("train", kind, name, "-o", "rated.model")
    assert trained.exit_code == 0, trained.output


def test_a_crawl_is_mapped_extended_and_reviewed(page, app):
    with Site(portal(size=20)) as site:
        page.goto("/")
        page.get_by_role("tab", name="Crawl").click()
        page.get_by_label("Good pages").fill("\n".join(f"{site.url}/{part}/{n}.html" for part in "23" for n in "01"))
        page.get_by_label("Most requests").fill("16")  # Too few for a whole section.
        page.get_by_text("More options").click()
        page.get_by_label("Seconds between").fill("0")
        press(page, "Make the map")
        page.locator("[data-topic]:visible").first.click()
        press(page, "Find more like these")
        page.get_by_label("Seconds between").fill("0")
        confirm(page, "Crawl")
        expect(page.locator(".notes")).to_contain_text("Filed")
    found = {one["url"] for one in app.get(f"/maps/{id_in(page)}/documents")}
    sections = Counter(url.split("/")[3] for url in found if url.endswith(".html"))
    assert (sections.keys(), max(sections.values())) == ({"2", "3"}, 20)
    page.get_by_role("link", name="Review").click()
    page.get_by_role("radio", name="Found pages").check()
    press(page, "Start the review")
    rate(page, 2)
    page.get_by_role("link", name="Results so far").click()
    expect(page.locator(".chart")).to_contain_text(re.compile("Conspectus 100%.*Your good pages"))


def test_an_ontology_is_taught_by_answers_which_overrule_the_model(page):
    page.goto("/ontologies")
    page.get_by_label("Field").fill("Computng")
    press(page, "Start")
    expect(page.locator(".job")).to_contain_text(re.compile("Failed.*Computing"))
    press(page, "Dismiss")
    page.get_by_label("Field").fill("Computing")
    press(page, "Start")
    asked = page.locator(".question h2 > *").text_content()
    assert fits_a_phone(page)

    def kept():
        press(page, "Build the ontology")
        _, table = saved(page, lambda: press(page, "CSV"))
        return {row["name"] for row in csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines())}

    page.keyboard.press("n")
    expect(page.locator(".answers [aria-pressed=true]")).to_have_text("No")
    expect(page.locator(".job")).to_have_count(0)
    assert asked not in kept()
    press(page.get_by_role("group", name=asked), "Yes")
    expect(page.locator(".answers [aria-pressed=true]")).to_have_text("Yes")
    expect(page.locator(".job")).to_have_count(0)
    assert asked in kept()
    _, answers = saved(page, lambda: from_menu(page, "Download the answers"))
    assert read_answers(answers, "Computing") == {asked: True}
    from_menu(page, "Delete the ontology")
    press(page, "Delete")
    expect(page.locator("main")).to_contain_text("will be listed here")


def test_a_large_map_is_paged_and_searched_in_the_workspace(page, app):
    id_ = app.add("large.json", render_map(saved_map(PAGED_ABOVE + 5)))
    with page.expect_response("**/documents?*") as loaded:
        page.goto(f"/maps/{id_}#topic=t1")
    assert "hospital" not in loaded.value.text()
    expect(page.locator(".card").first).to_contain_text("Heat waves raise mortality")
    page.get_by_label("Search the documents").fill('HOSPITAL "district 499"')
    expect(page.locator(".controls [role=status]")).to_have_text("2 of 1,001 documents")
    expect(page.locator(".card mark", has_text="hospital")).to_have_count(2)
    page.get_by_label("Search the documents").fill("")
    page.locator(".card .keyphrase").first.click()
    expect(page.locator(".controls [role=status]")).to_contain_text("715 of 5,005")
    press(page.locator(".controls"), "Download")
    _, path = saved(page, lambda: press(page, "RIS"))
    assert path.read_text().count("We measured this") == 715


def test_a_large_maps_dates_come_once_and_a_correction_keeps_the_period(page, app):
    small = tickets()
    copies = tuple(replace(small.documents[n % 120], id=f"copy {n}") for n in range(PAGED_ABOVE))
    documents = replace(small.documents, documents=(*small.documents, *copies), rows=())
    page.goto(f"/maps/{app.add('tickets.json', render_map(replace(small, documents=documents)))}#topic=login")
    page.get_by_label("Period of the trend").select_option("quarter")
    page.get_by_role("button", name="2024-Q2: 20 documents").click()
    expect(page.locator(".byline").first).to_contain_text("Created: 2024-04-13 · Team: Apps")
    page.get_by_role("button", name="Take out of this topic").first.click()
    expect(page.get_by_role("button", name="2024-Q2: 19 documents", pressed=True)).to_be_visible()
    asked = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert sum(address.endswith("/dates") for address in asked) == 1
    page.go_back()
    expect(page.locator(".controls [role=status]")).to_have_text("59 documents")


@pytest.mark.parametrize("others", [0, PAGED_ABOVE])
def test_latex_is_readable_and_a_doubtful_name_is_marked(page, app, others):
    small = nickelates()
    documents = replace(small.documents, documents=(*small.documents, *saved_map(others).documents))
    topics = (replace(small.topics[0], confidence=0.39),)
    id_ = app.add("films.json", render_map(replace(small, topics=topics, documents=documents)))
    page.goto(f"/maps/{id_}#query=la3ni2o7")
    expect(page.locator(".node .doubtful")).to_have_text("NiO₂ planes")
    expect(page.locator(".card h3")).to_have_text(["Films of La₃Ni₂O₇"])
    expect(page.locator(".card .text")).to_contain_text("We raise Tc in")
    press(page.locator(".controls"), "Download")
    _, path = saved(page, lambda: press(page, "RIS"))
    assert small.documents[0].text in path.read_text("utf-8")
    assert "₃" not in json.dumps(app.api.get(f"/maps/{id_}/documents").json(), ensure_ascii=False)
