"""One site holds every trap, before its good pages."""

import gzip
import random
import uuid
from calendar import month_name

import pytest
from crawler.web import Site, article, html, prose
from hypothesis import given
from hypothesis import strategies as st
from net.loopback import HANG_UP, Answer, redirect, trickle

from conspectus.crawler import fetching, urls
from conspectus.crawler.parsing import parse

GOOD = [f"/good/{letter}" for letter in "abcdef"]
UMLAUTS = f"{prose('bees', 'umlauts')} Imker Jürgen Weiß grüßt."


def calendar(request):
    year, month = int(request.params.get("year", 2020)), int(request.params.get("month", 1))
    days = [f"/calendar/day?date={year}-{month}-{day}" for day in range(1, 29)]
    following = f"/calendar/?year={year + month // 12}&month={month % 12 + 1}"
    title = f"Events in {month_name[month]} {year} {request.params.get('date', '')}"
    return html(title, "Nothing is planned.", [following, *days])


def shop(request):
    return html("Shop", "", [f"/session/?PHPSESSID={uuid.uuid4().hex}", f"/session/;jsessionid={uuid.uuid4().hex}"])


def basket(request):
    return html("Basket", f"Visitor {uuid.uuid4().int}", [f"/ids/?v={uuid.uuid4()}" for _ in range(5)])


def babble(request):
    """Pages that are all different, and all dull."""
    return article("chess", request.path, [f"/babble/{''.join(random.Random(request.path).choices('ghijklmn', k=9))}"])


def encoded(encoding, declared, seed):
    page = html(f"Honey {seed}", f"{prose('bees', seed)} {UMLAUTS}").encode(encoding)
    return Answer(page, headers={"Content-Type": f"text/html; charset={declared}"})


# For each trap: its pages, how many links to it the front page has, and the most requests that it may cost.
TRAPS = {
    "calendar": (calendar, 1, 22),
    "session": (shop, 1, 2),
    "ids": (basket, 1, 10),
    "growing": (lambda r: html("Folder", f"Level {r.path.count('/')}", ["more/"]), 1, 5),
    "loop": (lambda r: redirect("/loop/b" if r.path == "/loop/a" else "/loop/a"), 1, 3),
    "chain": (lambda r: redirect(f"/chain/{int(r.path[7:]) + 100}"), 1, 6),
    "copies": (article("trains", "copy"), 30, 9),
    "babble": (babble, 1, 17),
    "huge": (lambda r: Answer(b"<p>word</p>" * 30_000 for _ in range(10**6)), 30, 3),
    "trickle": (lambda r: Answer(trickle()), 30, 3),
    "bomb": (Answer(gzip.compress(b" " * 30_000_000, 1), headers={"Content-Encoding": "gzip"}), 30, 3),
    "silent": (HANG_UP, 30, 3),
    "noise": (Answer(random.Random(0).randbytes(5000)), 30, 9),
    "nested": ("<div>" * 20_000 + "<a href='http://[broken'>x</a>", 1, 1),
}  # fmt: skip


@pytest.mark.parametrize("strategy", ["learned", "breadth", "depth"])
def test_every_trap_is_survived_at_little_cost(crawl, monkeypatch, strategy):
    monkeypatch.setattr(fetching, "TIMEOUT", 1.0)
    monkeypatch.setattr(fetching, "LARGEST", 1_000_000)
    entrances = [f"/{name}/{number}" for name, (_, count, _) in TRAPS.items() for number in range(count)]
    pages = {f"/{name}/*": page for name, (page, _, _) in TRAPS.items()} | {
        path: article("bees", path) for path in GOOD
    }
    pages |= {"/latin": encoded("cp1252", "utf-8", "a"), "/utf": encoded("utf-8", "iso-8859-1", "b")}
    pages |= {
        "/odd": encoded("utf-8", "no-such", "c"),
        "/": html("Front", "", [*entrances, *GOOD, "/latin", "/utf", "/odd"]),
    }
    with Site(pages) as site:
        harvest = crawl(site, strategy=strategy, budget=300)
    costs = {name: len(site.asked(f"/{name}/")) for name in TRAPS}
    assert {name: cost for name, cost in costs.items() if not 0 < cost <= TRAPS[name][2]} == {}
    assert harvest.ending == "exhausted"
    assert {document.url.removeprefix(site.url) for document in harvest.documents} == {*GOOD, "/latin", "/utf", "/odd"}
    assert sum("Jürgen Weiß grüßt" in document.text for document in harvest.documents) == 3
    assert {"duplicates", "too large", "too slow or cut off", "redirected in a loop"} < set(harvest.skips)


def test_numbered_pages_with_texts_of_their_own_are_no_trap(crawl):
    pages = {"/": html("Front", "", [f"/page?id={number}" for number in range(40)])}
    pages["/page"] = lambda r: Answer(status=404) if int(r.params["id"]) < 12 else article("trains", r.target)
    with Site(pages) as site:
        assert crawl(site).pages == 29


@pytest.mark.parametrize(
    ("href", "url"),
    [
        ("b.html#top", "http://a.test/dir/b.html"),
        ("?page=2", "http://a.test/dir/a.html?page=2"),
        (" ../x/./y/../z ", "http://a.test/x/z"),
        ("HTTP://A.Test:80", "http://a.test/"),
        ("http://a.test/x/../y", "http://a.test/y"),
        ("//user:word@bücher.test/%7ea b%2f", "http://xn--bcher-kva.test/~a%20b%2F"),
        ("/?b=2&utm_source=x&a=1&sid=0123456789abcdef0123", "http://a.test/?a=1&b=2"),
        ("/?sid=7&s=bees", "http://a.test/?s=bees&sid=7"),
        ("mailto:a@a.test", None),
        ("javascript:void(0)", None),
        ("http://a.test:port/", None),
        ("http://127.0.0.999/", None),
        ("http://xn--.test/", None),
    ],
)
def test_an_address_has_one_spelling(href, url):
    assert urls.resolved(href, "http://a.test/dir/a.html?x=1/2") == url


PIECES = ["<a href='", "'>", "</a>", "<ul>", "<li>", "<dd>", "<nav>", "<main>", "<base href=//",
          "<meta http-equiv=refresh content=", "http://", "//", "..", "/", "%", "%2e", "?", "&", "=",
          "[", ":", "é", "\x00", "\x0b", "\ud800", "a", ">", "<h1>", "&#1;"]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_markup_gives_a_page_whose_addresses_are_settled(markup):
    for url in [*parse(markup, "http://a.test/b/c").targets(), urls.resolved(markup, "http://a.test/b/c")]:
        assert url is None or urls.resolved(url) == url
