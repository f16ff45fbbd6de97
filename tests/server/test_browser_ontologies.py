"""Teaching an ontology, in a browser."""

import csv
import re

from server.using import expect, fits_a_phone, from_menu, press, saved

from conspectus.ontology.answers import read_answers


def test_an_ontology_is_taught_by_answers_which_overrule_the_model(page):
    page.goto("/ontologies")
    page.get_by_label("Field").fill("Computng")
    press(page, "Start")
    expect(page.locator(".job")).to_contain_text(re.compile("Failed.*Computing"))
    press(page, "Dismiss")
    page.get_by_label("Field").fill("Computing")
    press(page, "Start")
    asked = page.locator(".question h2 > *").text_content()
    assert fits_a_phone(page)

    def kept():
        press(page, "Build the ontology")
        _, table = saved(page, lambda: press(page, "CSV"))
        return {row["name"] for row in csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines())}

    page.keyboard.press("n")
    expect(page.locator(".answers [aria-pressed=true]")).to_have_text("No")
    expect(page.locator(".job")).to_have_count(0)
    assert asked not in kept()
    press(page.get_by_role("group", name=asked), "Yes")
    expect(page.locator(".answers [aria-pressed=true]")).to_have_text("Yes")
    expect(page.locator(".job")).to_have_count(0)
    assert asked in kept()
    _, answers = saved(page, lambda: from_menu(page, "Download the answers"))
    assert read_answers(answers, "Computing") == {asked: True}
    from_menu(page, "Delete the ontology")
    press(page, "Delete")
    expect(page.locator("main")).to_contain_text("will be listed here")
