"""Teaching the selector, in a browser."""

import json

import pytest
from server.hosting import saved_map
from server.using import double_click, expect, fits_a_phone, from_menu, press, saved, told, topic

from conspectus.export.saved_map import render_map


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
    page.wait_for_url(f"/maps/{map_id}")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    assert list(app.topics(map_id)) == [
        one["name"] for one in json.loads((tmp_path / "taught.json").read_text())["topics"]
    ]

    page.goto(f"/maps/{map_id}/teach")
    from_menu(page, "Reset the selector")
    press(page, "Reset")
    expect(page.locator(".masthead")).to_contain_text("0 chosen, 0 discarded · learned from 0 choices")


@pytest.fixture
def lesson(page, app, map_id):
    page.goto(f"/maps/{map_id}/teach")
    press(page, "Start teaching")
    expect(page.locator(".look").first).to_be_visible()
    yield f"/maps/{map_id}/lesson"
    app.api.delete("/selector")


def suggested(app, lesson):
    return [(one["id"], one["name"]) for one in app.get(lesson)["topics"]]


def test_a_double_click_is_one_choice_and_undo_takes_back_what_it_taught(page, app, lesson):
    tally, first = page.locator(".masthead > p"), suggested(app, lesson)
    double_click(page, page.get_by_role("button", name="Accept").first, pause=300)
    expect(tally).to_contain_text("1 chosen")
    taught = app.api.get("/selector").content
    double_click(page, page.get_by_role("button", name="Discard").first)
    expect(tally).to_have_text("1 chosen, 1 discarded · learned from 2 choices in all")
    page.reload()
    press(page, "Undo")
    told(page, "Undone: Discarded")
    assert app.api.get("/selector").content == taught
    page.keyboard.press("Control+z")
    expect(tally).to_have_text("0 chosen, 0 discarded · learned from 0 choices in all")
    assert (suggested(app, lesson), app.api.get("/selector").status_code) == (first, 404)


def test_choices_hold_in_the_rebuilt_map_and_when_the_documents_change(page, app, map_id, lesson):
    names = page.locator(".look bdi")
    press(page, f"Discard {(discarded := names.first.text_content())}")
    told(page, "Discarded")
    press(page, f"Accept {(accepted := names.last.text_content())}")
    told(page, "Accepted")
    app.ended(app.api.post(f"/maps/{map_id}/rebuild", json={"taught": True}))
    assert (next(iter(topics := app.topics(map_id))), discarded in topics) == (accepted, False)

    def documents_taught():
        page.reload()
        expect(page.locator(".masthead > p")).to_contain_text("1 chosen, 1 discarded")
        topics = app.get(lesson)["topics"]
        assert (topics[0]["name"], discarded in [one["name"] for one in topics]) == (accepted, False)
        return {id_ for one in topics for id_ in one["documents"]}

    known = {one.id for one in saved_map().documents}
    assert app.upload("more.json", render_map(saved_map(40)), map=map_id)["state"] == "done"
    assert app.api.get(lesson).status_code == 409
    assert documents_taught() - known
    app.api.post(f"/maps/{map_id}/undo", json={"version": app.get(f"/maps/{map_id}")["version"]}).raise_for_status()
    assert documents_taught() <= known


def test_the_later_of_a_choice_and_a_correction_counts(app, lesson, map_id):
    def rebuilt():
        app.ended(app.api.post(f"/maps/{map_id}/rebuild", json={"taught": True}))
        return app.topics(map_id)

    def choose(place, accept):
        topic = (state := app.get(lesson))["topics"][place]
        choice = {"version": state["version"], "topic": topic["id"], "accept": accept}
        app.api.post(f"{lesson}/choices", json=choice).raise_for_status()
        return topic["name"]

    (_, first), (_, second) = suggested(app, lesson)[:2]
    for name, id_ in ((first, "t0"), (second, "t1")):
        if name not in app.topics(map_id):
            app.correct(map_id, kind="rename", topic=id_, name=name).raise_for_status()
    app.correct(map_id, kind="remove", topic=app.topics(map_id)[first]["id"]).raise_for_status()
    app.correct(map_id, kind="include", topic=app.topics(map_id)[second]["id"], document="d0").raise_for_status()
    assert choose(1, False) == second
    choose([name for _, name in suggested(app, lesson)].index(first), True)
    topics = rebuilt()
    assert {first, second} & topics.keys() == {first}
    app.correct(map_id, kind="remove", topic=topics[first]["id"]).raise_for_status()
    app.correct(map_id, kind="add", names=[second]).raise_for_status()
    assert {first, second} & rebuilt().keys() == {second}
