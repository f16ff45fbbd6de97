"""Teaching the selector, in a browser."""

import json

from server.hosting import saved_map
from server.using import expect, fits_a_phone, from_menu, press, saved, topic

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
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    assert list(app.topics(map_id)) == [
        one["name"] for one in json.loads((tmp_path / "taught.json").read_text())["topics"]
    ]

    page.goto(f"/maps/{map_id}/teach")
    from_menu(page, "Reset the selector")
    press(page, "Reset")
    expect(page.locator(".masthead")).to_contain_text("0 chosen, 0 discarded · learned from 0 choices")
