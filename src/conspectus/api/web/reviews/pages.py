"""Rating the pages that a crawl found, mixed with the good pages that it was given (Henß 4.5)."""

from collections.abc import Sequence

from conspectus.api.web.reviews.items import MOST_ITEMS, PRODUCT, Form, Item, Rival, Scale, good_parts, shuffled
from conspectus.workspace.maps import Stored

FORM = Form(
    Scale("Open each page. Does it belong in this directory?", ("Irrelevant", "Dispensable", "Relevant", "Top quality"))
)
PAGES = 6
MOST_GIVEN = 3  # Of those on one form.


def prepare(stored: Stored, rival: Rival) -> tuple[list[str], list[Item]]:
    """A page is shown by its address alone, since that may be all that is known of a given one."""
    given = shuffled(set(stored.origin["start"].get("examples", ())))
    found = shuffled({one.url for one in stored.data.documents if one.url and "score" in one.fields} - set(given))
    items: list[Item] = []
    while found and len(items) < MOST_ITEMS:
        count = min(len(given), MOST_GIVEN, max(1, round(PAGES * len(given) / (len(given) + len(found)))))
        mixed = [(1, given.pop()) for _ in range(count)] + [(0, found.pop()) for _ in found[: PAGES - count]]
        parts = shuffled({"text": url, "url": url, "sources": [source]} for source, url in mixed)
        items.append({"subject": {"title": stored.data.title}, "parts": parts})
    return [PRODUCT, "Your good pages"], shuffled(items)


def examples(item: Item, ratings: Sequence[int]) -> list[Item]:
    """The pages rated relevant or better are examples for the next crawl."""
    return [{"title": part["url"], "url": part["url"]} for part in good_parts(item, ratings)]
