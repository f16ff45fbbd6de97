from dataclasses import replace

import pytest

from conspectus.api.ontology import Ontology
from conspectus.ontology.entities import Entity, Link


@pytest.fixture
def show(page, tmp_path):
    def show(ontology, name=""):
        ontology.save(tmp_path / "ontology.html")
        page.goto(f"{(tmp_path / 'ontology.html').as_uri()}#{name}")
        return page

    return show


def shown(page):
    return page.locator(".rows .name a").all_inner_texts()


def choose(page, name):
    page.locator(".rows").get_by_role("link", name=name, exact=True).click()
    page.get_by_role("heading", name=name, level=2, exact=True).wait_for()


def test_browsing_shows_each_decision_with_its_confidence(show, computing):
    page = show(computing, "Operating%20systems")
    assert page.locator("[aria-current] a").inner_text() == "Operating systems"
    assert "Linux" not in shown(page)
    page.get_by_label("What is under Operating systems").press("Enter")
    choose(page, "Linux")
    [entity], [link] = (
        (e for e in computing.entities if e.name == "Linux"),
        (x for x in computing.links if x.child == "Linux"),
    )
    *_, kind, sure, _, _, linked, relevant = page.locator("[aria-current]").inner_text().split()
    chances = [int(cell[:-1]) / 100 for cell in (sure, linked, relevant)]
    assert chances == pytest.approx([entity.confidence, link.confidence, entity.relevance], abs=0.006)
    assert kind == "individual"
    assert "Linux is a free operating system" in page.locator("aside").inner_text()
    page.go_back()
    page.get_by_role("heading", name="Operating systems").wait_for()


def test_searching_and_what_was_left_out(show, computing):
    page, left_out = show(computing), computing.rejections[0].name
    page.get_by_label("Search names").fill("SYS operat")
    assert shown(page) == ["Operating systems", "Real-time operating systems"]
    page.get_by_label("Search names").fill(left_out)
    assert page.get_by_role("status").inner_text() == "0 found, and 1 left out"
    page.get_by_label("left out").check()
    choose(page, left_out)
    page.get_by_label("Search names").fill("")
    assert page.locator("[aria-current]").inner_text().split()[:3] == [left_out, "left", "out"]


def test_a_long_list_comes_in_pieces_and_can_put_the_least_sure_first(show):
    root = Entity("Root", "class", 1, 1, "root", 0)
    below = [Entity(f"Item {n}", "class", 1 - n / 1000, 1, "model", 1, "Root") for n in range(250)]
    page = show(Ontology((root, *below), tuple(Link(e.name, "subclass_of", "Root", 1) for e in below), (), "A wiki"))
    assert shown(page)[-1] == "Item 99"
    page.get_by_text("Show more (150 left)").click()
    assert shown(page)[-1] == "Item 199"
    page.get_by_label("Least sure first").check()
    assert shown(page)[:2] == ["Item 249", "Item 248"]


def test_names_stay_text_and_a_broken_address_shows_the_root(show, computing):
    text = "</script><b>{bold}</b> & <!--"
    root = Entity(text, "class", 1, 1, "root", 0, uri="javascript:void(0)", definition=text)
    page = show(replace(computing, entities=(root,), links=(), rejections=()), "%E0%A4")
    assert shown(page) == [text]
    assert page.title().startswith(text)
    assert page.locator("b, [href^=javascript]").count() == 0
