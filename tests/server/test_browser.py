"""The whole app, as a person uses it."""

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
from server.using import confirm, expect, fits_a_phone, from_menu, press, rate, saved, told, topic

from conspectus.api.web.maps import PAGED_ABOVE
from conspectus.export.saved_map import render_map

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
