"""Blind reviews, in a browser."""

import json
from dataclasses import replace

import pytest
from server.hosting import saved_map
from server.using import expect, fits_a_phone, press, rate, saved

from conspectus.export.saved_map import render_map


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
