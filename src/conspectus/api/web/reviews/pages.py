"""Rating the pages that a crawl found, mixed with the good pages that it was given (Henß 4.5)."""

from collections.abc import Sequence

from conspectus import crawler
from conspectus.api.web.reviews.items import MOST_ITEMS, PRODUCT, Form, Item, Need, Rival, Scale, good_parts, shuffled
from conspectus.crawler import urls
from conspectus.workspace.maps import Stored

FORM = Form(
    Scale("Open each page. Does it belong in this directory?", ("Irrelevant", "Dispensable", "Relevant", "Top quality"))
)
PAGES = 6
MOST_GIVEN = 3  # Of those on one form.
LIMITS = {"budget": crawler.BUDGET, "delay": crawler.DELAY, "threshold": crawler.THRESHOLD}


def prepare(stored: Stored, rival: Rival) -> tuple[list[str], list[Item]]:
    """A page is shown by its address alone, since that may be all that is known of a given one."""
    given = shuffled(set(stored.origin["start"].get("examples", ())))
    crawled = (one.url for one in stored.data.documents if one.url and "score" in one.fields)
    found = shuffled(set(filter(urls.resolved, crawled)) - set(given))
    items: list[Item] = []
    while found and len(items) < MOST_ITEMS:
        count = min(len(given), MOST_GIVEN, max(1, round(PAGES * len(given) / (len(given) + len(found)))))
        mixed = [(1, given.pop()) for _ in range(count)] + [(0, found.pop()) for _ in found[: PAGES - count]]
        parts = shuffled({"text": url, "url": url, "sources": [source]} for source, url in mixed)
        items.append({"subject": {"title": stored.data.title}, "parts": parts})
    return [PRODUCT, "Your good pages"], shuffled(items)


def examples(item: Item, ratings: Sequence[int]) -> list[Item]:
    """The pages rated relevant or better are examples for the next crawl, which passes over an empty line."""
    good = [part["url"] for part in good_parts(item, ratings)]
    return [{"title": url, "text": "", "url": url} for url in good or [""]]


def needs(lines: Sequence[Item]) -> list[Need]:
    """One example will do."""
    return [Need("page rated relevant or better", 1, len(_addresses(lines)))]


def command(file: str, lines: Sequence[Item], asked: Item) -> list[str]:
    """Return the words for a crawl from the same starts and with the same limits as the one that was `asked` for.

    Each good page's site is among the starts, since a crawl reaches a private one only if it is named there.
    """
    from conspectus.crawler.examples import address

    starts = list(map(address, asked.get("starts", ())))
    starts += [f"{site}/" for site in sorted({*map(urls.origin, _addresses(lines))} - {*map(urls.origin, starts)})]
    limits = [f"--{name}={asked[name]:g}" for name, usual in LIMITS.items() if asked.get(name, usual) != usual]
    limits += ["--any-site"] if asked.get("any_site") else []
    return ["crawl", "--like", file, "--from", *starts, *limits, "-o", "more-pages.html"]


def _addresses(lines: Sequence[Item]) -> list[str]:
    return [url for line in lines if (url := urls.resolved(line["url"]))]
