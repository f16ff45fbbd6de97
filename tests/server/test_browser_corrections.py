"""Correcting a map, in a browser."""

import csv

from server.using import confirm, expect, file, from_menu, press, saved, told, topic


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
