"""What a person does in the browser."""

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def confirm(page, action):
    """Send the open dialog, and wait for it to close."""
    press(page.get_by_role("dialog"), action)
    expect(page.get_by_role("dialog")).to_have_count(0)


def from_menu(page, item, menu="More actions"):
    press(page, menu)
    press(page.locator(".menu:popover-open"), item)


def topic(page, name):
    return page.locator("[data-topic]:visible").filter(has=page.get_by_text(name, exact=True))


def told(page, words):
    expect(page.locator(".toast")).to_contain_text(words)


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def saved(page, action):
    """Return the name and the path of the file that an action downloads."""
    with page.expect_download() as download:
        action()
    return download.value.suggested_filename, download.value.path()


def rate(page, level):
    """Give every row of a rating form one level, and go on."""
    expect(page.get_by_role("button", name="Skip")).to_be_visible()
    page.locator(f".scale input[value='{level}']").evaluate_all("inputs => inputs.forEach((input) => input.click())")
    with page.expect_response("**/ratings/*"):
        press(page, "Save and go on")


def fits_a_phone(page):
    """Tell whether the view needs no sideways scrolling there, and leaves its heading room."""
    size = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 700})
    width, heading = page.evaluate("document.documentElement.scrollWidth"), page.locator("h1").bounding_box()
    page.set_viewport_size(size)
    return width <= 360 and heading["width"] > heading["height"]
