"""The page with a table's rows: dates, categories, the way back, and a phone."""

from dataclasses import replace

import pytest
from export.samples import ID_SEARCHES, generated, saved, tickets, topic

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect

PHONE = {"width": 360, "height": 740}
IS_UNCOVERED = """(node) => {
  const { left, top, height } = node.getClientRects()[0];
  return node.contains(document.elementFromPoint(left + 3, top + Math.min(4, height / 2)));
}"""


def rows(**columns):
    """Return a map with these columns, and one topic."""
    documents = [dict(zip(columns, own, strict=True)) for own in zip(*columns.values(), strict=True)]
    ids = [f"d{n}" for n in range(len(documents))]
    return saved([topic("t", "All", " ".join(ids))], [one | {"id": ids[n]} for n, one in enumerate(documents)])


def bars(page):
    return page.locator(".trend button").evaluate_all("bars => bars.map((bar) => bar.title)")


def headings(page):
    return page.locator("thead bdi").all_inner_texts()


def status(page):
    return page.get_by_role("status")


def open_filter(page, field):
    page.get_by_role("button", name="Filter", exact=True).click()
    page.get_by_label("Filter by").select_option(field)


def test_one_years_tickets_are_charted_sorted_and_filtered_by_their_dates(show):
    page = show(tickets(), "tab=outline&sort=created&descending=true")
    assert bars(page) == [f"2024-{month:02}: 10 documents" for month in range(1, 13)]
    assert page.locator(".byline").first.inner_text() == "Created: 2024-12-22 · Team: Help"
    choice = page.get_by_label("Period of the trend")
    assert choice.locator("option").all_inner_texts() == ["by day", "by week", "by month", "by quarter"]
    choice.select_option("quarter")
    assert page.locator("[data-topic=login] .sparkline i").count() == 4
    page.get_by_role("button", name="2024-Q3").click()
    assert page.locator(".active").inner_text() == "Created: 2024-Q3 ✕"
    open_filter(page, "created")
    assert page.get_by_label("From", exact=True).input_value() == "2024-07-01"
    page.get_by_label("To", exact=True).fill("2024-07-18")
    assert status(page).inner_text() == "6 of 120 documents"


def test_dates_in_doubt_count_by_year_and_say_why(show):
    page = show(rows(created=["03/04/2024", "05/06/2025", "07/08/2025"]), "tab=compare&period=month")
    assert (bars(page), headings(page)) == (["2024: 1 document", "2025: 2 documents"], ["2024", "2025"])
    for place in (".time", ".compare"):
        expect(page.locator(f"{place} .doubt")).to_contain_text("03/04/2024 may be 3 April or 4 March")
    assert "write the dates as 2025-04-03" in page.locator(".time .doubt").inner_text()


def test_centuries_are_charted_in_runs_of_years(show):
    page = show(rows(year=[1665, 1905, 2016, 2025]), "tab=compare&compare=year")
    assert (len(bars(page)), bars(page)[-1]) == (37, "2016–2025: 2 documents")
    assert headings(page) == ["1665", "1905", "2016", "2025"]


def test_a_column_that_stays_out_of_the_page_leaves_no_dates_in_it(written):
    topic_map = rows(created=["7/18/2024", "7/19/2024"], birthday=["3/21/1987", "4/22/1988"])
    held, bare = (written(topic_map, ".html", text=text).read_text("utf-8") for text in (True, False))
    assert ("2024-07-18" in held, "1987" in held, "2024-07-18" in bare) == (True, False, False)


def test_compare_has_every_category_and_keeps_them_when_a_cell_is_clicked(show):
    page = show(tickets(), "tab=compare&compare=team")
    before, cell = headings(page), page.get_by_role("row", name="Refunds").locator(".share").last
    assert (len(before), before[-1], cell.inner_text()) == (9, "Returns", "100%")
    cell.click()
    assert (headings(page), page.locator("thead .out").count(), page.locator(".card").count()) == (before, 8, 3)
    page.get_by_role("searchbox").fill("password")
    assert cell.get_attribute("title") == "1 of 1 document"
    cell.click()
    assert page.locator(".active").inner_text() == "Search: password ✕"


def test_rare_categories_share_a_column_until_one_is_ticked(show):
    page = show(rows(shop=[f"Shop {n // 2:02}" for n in range(140)]), "tab=compare")
    assert headings(page)[-2:] == ["Shop 59", "Other (10 values)"]
    page.locator(".share").last.click()
    page.reload()
    assert (status(page).inner_text(), len(headings(page))) == ("20 of 140 documents", 61)
    open_filter(page, "shop")
    page.get_by_label("Find among 70 values").fill("65")
    page.get_by_role("checkbox", name="Shop 65").check()
    assert headings(page)[-2:] == ["Shop 65", "Other (9 values)"]


def test_a_filters_values_are_counted_within_the_topic_and_the_other_filters(show):
    page = show(tickets(), "topic=refund&max.created=2024-02")
    open_filter(page, "team")
    page.get_by_role("checkbox", name="Billing").check()
    assert page.locator(".values label").all_text_contents()[:2] == ["Returns2", "Billing0"]


def test_back_undoes_one_choice_at_a_time(show):
    page, views = show(tickets(), "tab=outline"), []
    slider = page.get_by_role("slider")
    open_filter(page, "team")
    choices = [
        page.locator("[data-topic=login]").click,
        page.get_by_role("button", name="2024-04").click,
        page.get_by_role("checkbox", name="Apps").check,
        lambda: page.get_by_role("searchbox").press_sequentially("reset\n"),
        lambda: page.get_by_role("searchbox").press_sequentially(" my"),
        lambda: [slider.press("ArrowLeft") for _ in range(2)],
        lambda: page.get_by_label("Period of the trend").select_option("quarter"),
    ]
    for choose in choices:
        views.append((page.evaluate("location.hash"), status(page).inner_text()))
        choose()
    for address, count in reversed(views):
        page.go_back()
        assert page.evaluate("location.hash") == address
        expect(status(page)).to_have_text(count)


def test_an_inner_map_keeps_the_filters_and_so_does_the_way_out(show):
    page = show(tickets(), "topic=login&max.created=2024-06-30&is.team=Apps&period=quarter")
    page.get_by_role("button", name="Open its map").click()
    assert (status(page).inner_text(), bars(page)[0]) == ("6 of 60 documents", "2024-Q1: 10 documents")
    page.get_by_role("navigation").get_by_role("button").click()
    assert status(page).inner_text() == "6 of 60 documents"


def test_a_search_finds_an_id_but_not_the_words_that_many_ids_share(show):
    page = show(tickets())
    for query, found in ID_SEARCHES.items():
        page.get_by_role("searchbox").fill(query)
        assert [text.split()[1] for text in page.locator(".byline").all_inner_texts()] == found, query


def test_a_phone_keeps_the_topics_names_in_compare_and_jumps_to_the_first_document(page, show):
    page.set_viewport_size(PHONE)
    name = show(tickets(), "tab=compare&topic=login").get_by_role("button", name="Parcels", exact=True).first
    page.locator(".share").last.focus()
    assert page.locator(".table").evaluate("table => table.scrollLeft") > 200
    assert name.evaluate(IS_UNCOVERED)
    for _ in range(5):
        page.keyboard.press("ArrowLeft")
        assert page.locator(":focus").evaluate(IS_UNCOVERED)
    page.get_by_role("button", name="Show 60 documents").click()
    assert page.locator(".card h3").first.evaluate(IS_UNCOVERED)


@pytest.mark.parametrize("size", [PHONE, {"width": 1366, "height": 768}])
def test_shift_tab_keeps_the_focus_clear_of_the_bar(page, show, size):
    page.set_viewport_size(size)
    open_filter(show(replace(generated(1, 1), topics=()), "min.year=2001"), "year")
    page.locator(".card button").nth(20).focus()
    for _ in range(9):
        page.keyboard.press("Shift+Tab")
        assert page.locator(":focus").evaluate(IS_UNCOVERED)
