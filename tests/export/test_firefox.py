"""The page's main uses in Firefox."""

import csv
import shutil

import pytest
from export.samples import generated, islands, tickets
from export.test_page_layout import INSPECT

from conspectus.export import page as page_export

webdriver = pytest.importorskip("selenium.webdriver", reason="needs Selenium")
WebDriverWait = pytest.importorskip("selenium.webdriver.support.wait").WebDriverWait
Keys = webdriver.Keys

PATIENCE = 30  # Seconds, on a busy machine.
OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0}


class Firefox(webdriver.Firefox):
    def all(self, selector):
        return self.find_elements("css selector", selector)

    def one(self, selector):
        return self.find_element("css selector", selector)

    def texts(self, selector):
        return self.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((e) => e.innerText)", selector
        )

    def press(self, text):
        self.find_element("xpath", f"//*[self::button or self::option][starts-with(., '{text}')]").click()

    def until(self, test):
        WebDriverWait(self, PATIENCE, 0.05).until(lambda _: test())

    def lists(self, count):
        self.until(lambda: self.texts("[role=status]") == [count])

    def is_uncovered(self, node):
        script = "const box = arguments[0].getClientRects()[0];"
        return self.execute_script(
            f"{script} return arguments[0].contains(document.elementFromPoint(box.x + 3, box.y + 4))", node
        )


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def firefox(downloads):
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not program or not driver:
        pytest.skip("needs firefox and geckodriver on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    saving = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    saving["browser.download.alwaysOpenPanel"] = False  # That panel would take the keys of the next test.
    for name, value in (OFFLINE | saving | {"ui.prefersReducedMotion": 1}).items():
        options.set_preference(name, value)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")  # Selenium would otherwise fetch a program that it misses.
        patch.setenv("no_proxy", "localhost,127.0.0.1")
        with Firefox(options, webdriver.FirefoxService(driver)) as firefox:
            firefox.set_window_size(1366, 850)
            yield firefox


@pytest.fixture
def show(firefox, written):
    return lambda topic_map, view="": firefox.get(f"{written(topic_map, '.html').as_uri()}#{view}")


def test_no_text_of_the_graph_overlaps_or_is_cut_off(firefox, show):
    show(generated(1, 30))
    assert firefox.execute_script(f"return ({INSPECT})([1, 7, 20, 30])") == []


def test_a_topic_a_period_and_a_search_are_chosen_downloaded_and_undone(firefox, show, downloads):
    show(tickets())
    firefox.one("[data-topic=parcel]").click()
    firefox.press("by quarter")
    firefox.one(".trend button").click()
    firefox.lists("20 of 60 documents")
    firefox.one("[type=search]").send_keys("tck-4002")
    assert firefox.texts(".byline") == ["Id: TCK-4002 · Created: 2024-03-13 · Team: Returns"]
    firefox.press("Download")
    firefox.press("CSV")
    table = downloads / "Tickets.csv"
    firefox.until(lambda: table.exists() and table.stat().st_size)
    assert [row["id"] for row in csv.DictReader(table.read_text("utf-8-sig").splitlines())] == ["TCK-4002"]
    for count in ["20 of 60 documents", "60 documents"]:
        firefox.back()
        firefox.lists(count)


def test_compare_leads_to_documents_and_an_inner_map_keeps_its_filter(firefox, show):
    show(tickets(), "tab=compare&compare=team")
    firefox.one(".share").click()
    webdriver.ActionChains(firefox).send_keys(Keys.ARROW_RIGHT, Keys.ENTER).perform()
    assert (firefox.texts(".active"), len(firefox.all("thead bdi"))) == (["Team: Apps ✕"], 9)
    firefox.press("Open its map")
    assert firefox.texts("h1, [role=status]") == ["Login", "12 of 60 documents"]


def test_points_are_lassoed_zoomed_and_saved_as_a_figure(firefox, show, downloads):
    show(islands(), "tab=points")
    plot = firefox.one(".plot")
    x, y = plot.size["width"] // 2 - 5, plot.size["height"] // 2 - 5
    lasso = webdriver.ActionChains(firefox, 0).key_down(Keys.SHIFT).move_to_element_with_offset(plot, -x, -y)
    lasso.click_and_hold().move_by_offset(x, 0).move_by_offset(0, y).move_by_offset(-x, 0)
    lasso.release().key_up(Keys.SHIFT).perform()
    firefox.lists("100 of 301 documents")
    firefox.press("PNG")
    figure = downloads / "Islands.png"
    firefox.until(lambda: figure.exists() and figure.read_bytes().startswith(b"\x89PNG"))
    plot.send_keys("++++")
    firefox.back()
    firefox.lists("301 documents")
    firefox.until(lambda: firefox.texts(".titles > *") == ["Lighthouse"])


def test_shift_tab_keeps_the_focus_clear_of_the_bar(firefox, show):
    show(tickets())
    firefox.press("Filter")
    start = firefox.all(".card button")[30]
    firefox.execute_script("arguments[0].scrollIntoView({block: 'center'}); arguments[0].focus()", start)
    for _ in range(6):
        webdriver.ActionChains(firefox).key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(Keys.SHIFT).perform()
        assert firefox.is_uncovered(firefox.switch_to.active_element)
    assert firefox.switch_to.active_element == firefox.all(".card button")[24]


def test_a_narrow_frame_in_a_notebook_jumps_to_the_first_document(firefox, tmp_path):
    notebook = tmp_path / "notebook.html"
    notebook.write_text(f"<meta charset=utf-8><table width=380><td>{page_export.notebook_html(tickets())}", "utf-8")
    firefox.get(notebook.as_uri())
    firefox.switch_to.frame(0)
    firefox.one(".row[data-topic=login]").click()
    firefox.press("Show 60 documents")
    assert firefox.is_uncovered(firefox.one(".card h3"))
