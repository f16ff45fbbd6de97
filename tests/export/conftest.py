"""A real browser, and maps written to files."""

import shutil

import pytest

from conspectus import export


@pytest.fixture
def written(tmp_path):
    """Save a map under a suffix, and return the path."""

    def written(topic_map, suffix, **options):
        path = tmp_path / f"map{suffix}"
        export.save_map(topic_map, path, **options)
        return path

    return written


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        pytest.skip("needs chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """A laptop's window. An error in a script, or anything that the page's policy refuses, fails the test."""
    page, errors = browser.new_page(viewport={"width": 1366, "height": 768}, reduced_motion="reduce"), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    yield page
    page.close()
    assert not errors


@pytest.fixture
def show(page, written):
    """Open a map's page at a view."""

    def show(topic_map, view="", **options):
        page.goto(f"{written(topic_map, '.html', **options).as_uri()}#{view}")
        return page

    return show
