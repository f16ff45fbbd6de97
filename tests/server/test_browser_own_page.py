"""A downloaded page, uploaded again."""

from server.using import expect, file, topic


def test_a_downloaded_page_comes_back_as_its_map(page, app, map_id):
    app.correct(map_id, kind="rename", topic="t0", name="Sedum")
    content = app.api.get(f"/maps/{map_id}/download/html").content
    page.goto("/")
    page.get_by_role("tab", name="Files").click()
    page.locator(".dropzone input").first.set_input_files(file("city.html", content))
    page.locator("form:visible [type=submit]").click()
    expect(topic(page, "Sedum")).to_be_visible()
    again = page.url.partition("/maps/")[2].partition("#")[0]
    assert again != map_id
    assert app.topics(again) == app.topics(map_id)
