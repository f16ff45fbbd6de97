"""Blind reviews, in a browser."""

import json

import pytest
from server.hosting import saved_map
from server.using import double_click, expect, file, fits_a_phone, press, rate, saved, told

from conspectus.export.saved_map import render_map


@pytest.mark.parametrize(("kind", "charts"), [("labels", 1), ("keyphrases", 2), ("summaries", 4)])
def test_a_blind_review_gives_charts_a_download_and_what_training_lacks(page, map_id, kind, charts):
    page.goto(f"/maps/{map_id}/review")
    page.get_by_role("radio", name=kind).check()
    press(page, "Start the review")
    page.get_by_label("Comment").fill("Fine")
    rate(page, 3)
    page.get_by_role("link", name="Results so far").click()
    expect(page.locator(".chart")).to_have_count(charts)
    expect(page.locator(".chart").first).to_contain_text("100% in the upper two")
    expect(page.locator(".learning")).to_contain_text("18 more" if kind == "labels" else "19 more")
    assert ("too few items" in page.locator(".learning").inner_text()) == (kind == "labels")
    assert fits_a_phone(page)
    account = json.loads(saved(page, lambda: press(page, "Download the ratings"))[1].read_text())["review"]
    expect(page.locator(".remarks")).to_have_text(f"Fine{account['about']}")


def test_a_rating_is_seen_again_changed_and_taken_back_and_nothing_typed_is_lost(page, app):
    map_id = app.add("city.json", render_map(saved_map(9)))
    id_ = app.ended(app.api.post(f"/maps/{map_id}/reviews", data={"kind": "labels"}))["result"]["review"]
    path, comment, ticked = f"/reviews/{id_}", page.get_by_label("Comment"), page.locator(".scale :checked").first

    def at(number):
        expect(page).to_have_url(f"{path}?item={number}")
        expect(page.locator(".cover")).to_have_count(0)

    page.goto(path)
    comment.fill("Half done")
    double_click(page, page.get_by_role("button", name="Skip"))
    at(2)
    press(page, "Back")
    at(1)
    page.reload()
    expect(comment).to_have_value("Half done")
    rate(page, 3)
    at(2)
    press(page, "Back")
    expect(ticked).to_have_value("3")

    item = app.get(f"{path}/ratings/1")["item"]
    elsewhere = {"parts": [0] * len(item["parts"]), "comment": "From elsewhere"}
    app.api.put(f"{path}/ratings/1?version={item['version']}", json=elsewhere).raise_for_status()
    rate(page, 2)
    expect(page.locator(".unsaved")).to_contain_text("rated elsewhere")
    expect(page.locator("form")).to_contain_text("Saved: From elsewhere")
    expect(ticked).to_have_value("2")
    assert fits_a_phone(page)
    press(page, "Save and go on")
    at(2)

    page.get_by_role("link", name="Your ratings").click()
    expect(page.locator(".listing")).to_contain_text("Reasonable")
    page.locator(".listing a").click()
    expect(comment).to_have_value("Half done")
    press(page, "Take the rating back")
    told(page, "taken back")
    assert app.get(path)["rated"] == 0


def test_a_failed_review_is_changed_without_entering_it_again(page, app, map_id):
    page.goto(f"/maps/{map_id}/review")
    page.get_by_role("radio", name="Summaries").check()
    page.get_by_label("Mixed with").select_option("/model")
    page.get_by_label("A file from").set_input_files(file("mine.model", b"no model"))
    press(page, "Start the review")
    expect(page.locator(".job")).to_contain_text("Failed")
    page.reload()
    page.get_by_role("link", name="Change").click()
    expect(page.get_by_role("radio", name="Summaries")).to_be_checked()
    page.get_by_role("radio", name="Keyphrases").check()
    with page.expect_response(lambda reply: reply.request.method == "DELETE"):
        press(page, "Start the review")
    (job,) = (job for job in app.get("/jobs") if job["map"] == map_id)
    assert (job["request"]["kind"], [one["name"] for one in job["files"]]) == ("keyphrases", ["mine.model"])
