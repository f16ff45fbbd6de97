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


CUT_OFF = """() => {
  const [root, dialog] = [document.documentElement, document.querySelector("dialog")];
  const isCut = (node) => {
    const { left, right, width } = node.getBoundingClientRect();
    const spills = node.textContent && node.scrollHeight > node.clientHeight + 4 && node.clientHeight > 0;
    return width > 0 && (left < 0 || right > root.clientWidth + 1 || spills);
  };
  const controls = (dialog ?? root).querySelectorAll("button, input, .control, nav a");
  const cut = [...controls].filter((node) => !node.closest(".graph") && isCut(node));
  const wide = [root, dialog].filter((node) => node && node.scrollWidth > node.clientWidth);
  return [...wide, ...cut].map((node) => node.outerHTML.slice(0, 80));
}"""


def fits_a_phone(page):
    """Check that the view needs no sideways scrolling there and cuts no control off, with usual and with large text."""
    size, resize = page.viewport_size, "size => { document.documentElement.style.fontSize = size }"
    page.set_viewport_size({"width": 360, "height": 700})
    heading = page.locator("h1").bounding_box()
    for text in ("200%", ""):
        page.evaluate(resize, text)
        assert page.evaluate(CUT_OFF) == [], text
    page.set_viewport_size(size)
    return heading["width"] > heading["height"]


def double_click(page, target, pause=150):
    """Click twice at one spot, whatever has come there meanwhile."""
    target.hover()
    box = target.bounding_box()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.click(*spot)
    page.wait_for_timeout(pause)
    page.mouse.click(*spot)
