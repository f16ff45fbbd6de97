"""What a job was given and what it had to tell, in a browser."""

import re

import pytest
from crawler.web import Site, portal
from net.loopback import Answer
from server.hosting import Hosted, saved_map
from server.using import confirm, expect, file, fits_a_phone, from_menu, press, saved

from conspectus.export.saved_map import render_map

HIVES = "Name,Remark,Weather\n" + "".join(
    f"Hive {n},Honey bees gather nectar and pollen. We weighed colony {n}.,Sunny and warm on day {n}\n"
    for n in range(8)
)
WORK = "TY  - JOUR\nTI  - Swarms of {0}\nAB  - Bees swarm in the spring near {0}.\nDO  - 10.5555/{0}\nER  - \n"
BROKEN = file("cut.pdf", b"%PDF-1.4 and no more")


@pytest.fixture(autouse=True)
def no_jobs_left(app):
    yield
    for job in app.get("/jobs"):
        app.api.delete(f"/jobs/{job['id']}")


def change(page):
    page.get_by_role("link", name="Change").click()


def test_a_file_that_was_left_out_is_told_of_after_leaving_and_after_a_restart(page, services, tmp_path):
    works = "".join(map(WORK.format, ("Ulm", "Graz", "Ulm", "Gent"))).encode()
    with Hosted(tmp_path, services) as own:
        page.goto(own.url)
        page.get_by_role("tab", name="Files").click()
        page.locator("[type=file]").set_input_files([file("works.ris", works), BROKEN])
        press(page, "Make the map")
        page.get_by_role("link", name="Back to your maps").click()
        expect(page.locator(".listing li")).to_contain_text(re.compile("^works.*2 warnings"))
        page.goto("about:blank")
        own.kill()
        page.goto(own.start().url)
        page.get_by_role("link", name="works").click()
        expect(page.locator(".notes .warning").first).to_contain_text("cut.pdf")
        press(page, "Close the notes")
        page.reload()
        press(page, "Sources: 2 warnings")
        expect(page.locator(".notes")).to_have_count(0)
        expect(page.locator(".account li")).to_have_text(
            ["works.ris RISRead 4Without text 0Merged 1Skipped 0", "cut.pdf PDFRead 0Without text 0Merged 0Skipped 1"]
        )
        assert fits_a_phone(page)
        assert "into works.ris" in saved(page, lambda: press(page, "Download the whole report"))[1].read_text()


def test_an_incomplete_search_says_so_until_it_is_undone_or_made_whole(page, app, map_id, services, monkeypatch):
    monkeypatch.setattr(services, "works", 240)
    monkeypatch.setattr(services, "script", {len(services.requests) + 2: Answer(status=400)})
    app.ended(app.api.post("/search", json={"query": "cut short", "map": map_id}))
    (warning,) = app.get(f"/maps/{map_id}")["warnings"]
    assert warning.startswith("The search is incomplete: page 2 failed.")
    page.goto(f"/maps/{map_id}")
    expect(page.locator(".notes")).to_contain_text("of 240 hits")
    page.reload()
    expect(page.locator(".notes")).to_have_text(warning)
    press(page, "Undo")
    expect(page.locator(".notes")).to_have_count(0)
    press(page, "Redo")
    expect(page.get_by_role("button", name="Sources: 1 warning")).to_be_visible()
    expect(page.locator(".notes")).to_have_text(warning)
    app.ended(app.api.post("/search", json={"query": "cut short", "map": map_id}))
    facts = app.get(f"/maps/{map_id}")
    assert (facts["warnings"], [one["inputs"][0]["is_incomplete"] for one in facts["accounts"][1:]]) == (
        [],
        [True, False],
    )


def test_failed_jobs_leave_the_maps_in_sight(page, app, map_id):
    for _ in range(6):
        app.upload(BROKEN["name"], BROKEN["buffer"])
    page.goto("/")
    expect(page.locator(".listing li").first).to_be_in_viewport(ratio=1)
    page.get_by_text("5 earlier jobs").click()
    expect(page.locator(".job:visible")).to_have_count(6)
    assert fits_a_phone(page)
    press(page, "Dismiss these")
    expect(page.locator(".job")).to_have_count(1)
    assert len(app.get("/jobs")) == 1


@pytest.mark.parametrize("is_added", [False, True])
def test_change_keeps_the_files_of_a_failed_upload(page, app, map_id, is_added):
    files = [("files", ("hives.csv", HIVES)), ("files", ("cut.pdf", BROKEN["buffer"]))]
    fields = {"text_column": "Comment"} | ({"map": map_id} if is_added else {})
    assert app.ended(app.api.post("/files", files=files, data=fields))["state"] == "failed"
    page.goto("/")
    change(page)
    expect(page.locator(".dropzone li span")).to_have_text(["hives.csv", "cut.pdf"])
    press(page, "Leave out cut.pdf")
    page.locator("[type=file]").set_input_files(file("note.txt", b"The queen left the hive with a swarm."))
    expect(page.get_by_label("Text column")).to_have_value("Comment")
    page.get_by_label("Text column").fill("Remark")
    page.locator(".starts [type=submit]").click()
    expect(page.locator(".masthead")).to_contain_text(f"{39 if is_added else 9} documents")
    assert app.get("/jobs") == []


def test_change_keeps_the_pages_of_a_failed_crawl(page, app):
    good = "<html><title>Bees</title><p>" + "Honey bees gather nectar and pollen for the hive. " * 9
    failed = app.ended(app.api.post("/crawl", files={"files": ("good.html", good)}, data={"delay": 0, "threshold": 0}))
    page.goto(f"/jobs/{failed['id']}")
    change(page)
    expect(page.locator(".dropzone li span")).to_have_text("good.html")
    with Site(portal(size=2)) as site:
        page.get_by_label("Start from").fill(site.url)
        press(page, "Make the map")
        expect(page.locator(".notes")).to_contain_text("pages read")


def test_files_that_are_gone_are_not_silently_left_out(local):
    reply = local.post("/api/files", files={"files": ("new.txt", b"Bees")}, data={"earlier": "dismissed", "keep": 0})
    assert (reply.status_code, "are gone" in reply.json()["error"]) == (404, True)


@pytest.mark.parametrize("is_listed", [True, False])
def test_a_stale_tab_is_told_once_and_can_then_delete(page, app, is_listed):
    id_ = app.add("city.json", render_map(saved_map()))
    page.goto("/" if is_listed else f"/maps/{id_}")
    if is_listed:
        from_menu(page.locator(".listing li").first, "Delete", "Actions for City")
    else:
        from_menu(page, "Delete the map")
    app.correct(id_, kind="remove", topic="t0").raise_for_status()
    press(page.get_by_role("dialog"), "Delete")
    expect(page.get_by_role("alert")).to_contain_text("changed elsewhere")
    confirm(page, "Delete")
    assert app.api.get(f"/maps/{id_}").status_code == 404


def test_a_category_keeps_its_commas_and_a_file_wipes_nothing_typed(page, map_id):
    page.goto(f"/maps/{map_id}")
    press(page, "Topics")
    page.locator("textarea").fill("Typed")
    page.locator("dialog [type=file]").set_input_files(file("empty.txt", b"\n"))
    expect(page.get_by_role("dialog")).to_contain_text("There is no name in this list")
    page.locator("dialog [type=file]").set_input_files(file("mine.txt", b"Safety, ethics and law\nRoofs, walls\n"))
    expect(page.locator("textarea")).to_have_value("Typed\nSafety, ethics and law\nRoofs, walls")
