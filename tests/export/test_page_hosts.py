"""The page's code inside another page: a notebook's cell, and a web app with a strict policy."""

import json

from export.samples import cities, scored, tickets

from conspectus.export import page as page_export
from conspectus.export.saved_map import json_text

POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; require-trusted-types-for 'script'"
HOST = """
import { createApp } from "./app.js";
import { button } from "./dom.js";
const app = createApp(%s, {
  header: () => button({}, "Maps"),
  topic: (topic) => button({}, `Rename ${topic.name}`),
  document: (doc, topic) => topic && button({}, `Take ${doc.id} out`),
});
document.body.append(app.node);
app.update({ topic: "drains" });
"""


def test_a_map_shows_itself_in_a_sandboxed_frame(page):
    page.set_content(page_export.notebook_html(cities()))
    frame = page.frame_locator("iframe")
    frame.locator("[data-topic=drains]").click()
    assert frame.locator(".card h3").all_inner_texts() == ["Storm drains"]
    page.set_content(page_export.notebook_html(tickets()))
    frame.get_by_label("Period of the trend").select_option("quarter")
    frame.get_by_role("button", name="2024-Q2: 30 documents").click()
    assert frame.get_by_role("status").inner_text() == "30 of 120 documents"


def test_a_host_loads_the_modules_under_a_strict_policy_and_adds_its_controls(page):
    scripts = page_export.FOLDER / "scripts"
    files = {path.relative_to(scripts).as_posix(): path.read_text("utf-8") for path in scripts.rglob("*.js")}
    plain = json.loads(json_text(scored()))
    for month, one in enumerate(plain["documents"], 1):
        one["seen"] = f"2024-{month:02}-15T10:00"
    files |= {"host.js": HOST % json.dumps(plain), "page.css": page_export.stylesheet()}
    files["index.html"] = "<!doctype html><link rel=stylesheet href=page.css><script type=module src=host.js></script>"
    types, origin = {"js": "text/javascript", "css": "text/css", "html": "text/html"}, "http://localhost/"

    def serve(route):
        name = route.request.url.removeprefix(origin)
        headers = {"Content-Security-Policy": POLICY, "Content-Type": f"{types[name.split('.')[-1]]}; charset=utf-8"}
        route.fulfill(body=files[name], headers=headers)

    page.route("**/*", serve)  # Answers every request inside the browser's driver; nothing reaches a socket.
    page.goto(origin + "index.html")
    for name in ["Maps", "Rename Drains", "Take e out"]:
        assert page.get_by_role("button", name=name, exact=True).is_visible()
    assert page.locator("[data-topic=drains]").bounding_box()["x"] > page.locator(".node").first.bounding_box()["x"]
    assert page.get_by_role("tab").all_inner_texts() == ["Map", "Outline", "Compare"]  # It has given no points.
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="RIS").click()
    assert "TI  - Storm drains\nAU  - Ode, A.\nAU  - Li, B.\n" in download.value.path().read_text("utf-8")
    page.locator("[data-topic=green]").click()
    assert page.locator(".reason").inner_text() == "95% sure · Mentions the topic’s name"
    assert page.get_by_role("button", name="2022: 1 document").is_visible()
    page.get_by_label("Date of the trend").select_option("seen")
    assert page.get_by_role("button", name="2024-W16: 1 document").is_visible()
