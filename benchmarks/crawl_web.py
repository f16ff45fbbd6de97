"""The documentation sites of data/crawl without a server, for training and for quick comparisons.

Get them once with `python ../shared/score/test_web.py fetch FOLDER`. Parsed pages are kept in FOLDER/parsed: delete
that after a change to the parser.
"""

import json
import pickle
import random
import sys
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from benchmarks.data import DATA, SCORERS
from conspectus.crawler.parsing import parse
from conspectus.crawler.training import Episode
from conspectus.readers.records import File
from conspectus.readers.texts import web_page

sys.path.append(str(SCORERS))
import test_web

DESCRIPTION = json.loads((DATA / "crawl" / "episodes.json").read_text())
EXAMPLE_WORDS = 150


def specifications(split):
    """Return the descriptions of the episodes of a split."""
    return [episode for episode in DESCRIPTION["episodes"] if episode["split"] == split]


def ceiling(specification):
    """Return the most gold pages that an episode's budget could give."""
    return min(specification["gold_pages"], specification["budget"])


def url_of(site, path):
    return "http://127.0.0.1" + test_web.address(site, path)


class Web:
    """The pages as the server would send them, each parsed once."""

    def __init__(self, folder):
        self.kept = Path(folder) / "parsed"
        self.kept.mkdir(exist_ok=True)
        self.roots = {name: Path(folder, site["package"], site["root"]) for name, site in DESCRIPTION["sites"].items()}
        self.paths = {
            site: {file.relative_to(root).as_posix() for file in root.rglob("*.html")}
            for site, root in self.roots.items()
        }
        self.places = {url_of(site, path): (site, path) for site, paths in self.paths.items() for path in paths}
        self.page = cache(self._page)

    def episode(self, specification, *, seed=0, budget=None, untitled=False):
        """Return an episode. A `seed` draws other examples from its gold; `untitled` ones cannot be met on the site."""
        site, patterns = specification["site"], specification["gold"]
        gold = {url_of(site, path) for path in self.paths[site] if any(fnmatchcase(path, one) for one in patterns)}
        like = self._drawn(gold, seed) if seed else [url_of(site, path) for path in specification["like"]]
        examples = [self._example(url) for url in like]
        if untitled:
            examples = [replace(example, title="", text=f"{example.title}\n\n{example.text}") for example in examples]
        start, wanted = url_of(site, specification["from"]), gold.difference(like)
        return Episode(examples, [start], budget or specification["budget"], self.page, wanted.__contains__)

    def _drawn(self, gold, seed):
        urls = sorted(gold)
        random.Random(seed).shuffle(urls)
        long_enough = (url for url in urls if len(" ".join(self.page(url).blocks).split()) >= EXAMPLE_WORDS)
        return [next(long_enough) for _ in range(5)]

    def _page(self, url):
        return self._remembered(url, "", lambda: parse(self._rendered(url, links=True).decode(), url))

    def _example(self, url):
        return self._remembered(url, "doc", lambda: web_page.document(File("x.html", self._rendered(url, links=False))))

    def _rendered(self, url, *, links):
        site, path = self.places[url]
        return test_web.render(self.roots[site], site, path, self.paths[site] if links else ())

    def _remembered(self, url, kind, make):
        file = self.kept / f"{self.places[url][0]}{url.rpartition('/')[2]}{kind}"
        if not file.exists():
            file.write_bytes(pickle.dumps(make()))
        return pickle.loads(file.read_bytes())
