"""The text that a site repeats on its pages (Henß 2.2.1)."""

import re
from collections import Counter
from collections.abc import Iterable

from conspectus.crawler import urls

ALWAYS = 20  # A block on so many pages is the site's. So is one on half of them, from `FEWEST` on.
FEWEST = 3
LINE = 100  # Shorter blocks are the same whatever their numbers: "Updated on 3.4.2021".
NUMBER = re.compile(r"\d+")


class Template:
    """Counts on how many of a site's pages each block of text stands."""

    def __init__(self) -> None:
        self._pages, self._blocks = Counter[str](), Counter[int]()

    def add(self, url: str, blocks: Iterable[str]) -> int:
        """Take in a page's blocks, and return how many pages of its site there are now."""
        site = urls.site(url)
        self._blocks.update({_key(site, block) for block in blocks})
        self._pages[site] += 1
        return self._pages[site]

    def own_text(self, url: str, blocks: Iterable[str]) -> str:
        """Return the blocks that are the page's own, parted by blank lines."""
        site = urls.site(url)
        least = min(ALWAYS, max(FEWEST, self._pages[site] / 2))
        return "\n\n".join(block for block in blocks if self._blocks[_key(site, block)] < least)


def _key(site: str, block: str) -> int:
    block = NUMBER.sub("", block) if len(block) < LINE else block
    return hash((site, block.replace(" ", "").rstrip("¶#")))
