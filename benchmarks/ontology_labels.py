"""The labels that the Mirylenka paper's authors gave to Computing and Music, and model-labelled ones of six fields."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from benchmarks.data import DATA, ROOT
from conspectus.knowledge import Category
from conspectus.ontology.categories import Categories
from conspectus.ontology.model import Relevance
from conspectus.ontology.walk import Walker

FOLDER = DATA / "ontology"
FIELDS = ("Computing", "Music")
MARKS = {"subclass_of": "s", "instance_of": "i", "part_of": "p"}
LINK_FILES = {
    "Computing": {
        "subclass_of": ["150-subcl-in-wtx-with-3-children", "230-subcl-without-children"],
        "instance_of": ["150-instance-in-wtx-with-3-children", "230-instance-without-children"],
        "part_of": ["150-part-in-acm-with-3-children", "1000-all"],
    },
    "Music": {
        "subclass_of": ["music-200-subcl-in-wtx-with-3-children"],
        "instance_of": ["music-200-ind-in-wtx-with-3-children"],
        "part_of": ["music-200-part-in-wtx-with-3-children"],
    },
}

Pair = tuple[str, str]


@dataclass(frozen=True)
class Labels:
    """One field. `paths` lead from the root to each category; `links` say if a (parent, child) has the relation."""

    root: str
    paths: dict[str, tuple[str, ...]]
    relevant: dict[str, bool]
    classes: dict[str, bool]
    links: dict[str, dict[Pair, bool]]


class LabelledPaths:
    """The labelled paths in the place of a wiki. The slice's own edges would give the labels away."""

    def __init__(self, labels: Labels) -> None:
        self.paths, self.children = labels.paths, defaultdict(list)
        for name, path in labels.paths.items():
            self.children[path[-2:-1]].append(name)

    def categories(self, names: Iterable[str], *, members: bool) -> dict[str, Category]:
        return {n: Category(n, n, None, self.paths[n][-2:-1], tuple(self.children[n,])) for n in names}


def walker(labels: Labels, model: Relevance | None = None) -> Walker:
    """Return a walker of the labelled paths. Without a model, it can only describe them."""
    return Walker(Categories(LabelledPaths(labels)), labels.root, model)


def read_labels(root: str) -> Labels:
    """Return the labels of one of the `FIELDS`."""
    music = "music-" if root == "Music" else ""
    lines = [(root, *names) for names, _ in _lines(f"topics-{music}1000-dm")]
    paths = {path[end - 1]: path[:end] for path in lines for end in range(1, len(path) + 1)}
    judged = _lines("topics-music-1000-dm" if music else "topics-1000-dm-ls-merged")
    relevant = {names[-1]: mark == "+" for names, mark in judged if mark in ("+", "-")}
    typed = _lines(f"topic-types-{music}1000-dm")
    classes = {names[-1]: mark == "c" for names, mark in typed if mark in ("c", "t", "i")}
    links = {relation: read_links(relation, files) for relation, files in LINK_FILES[root].items()}
    return Labels(root, paths, relevant, classes, links)


def read_links(relation: str, files: list[str]) -> dict[Pair, bool]:
    """Return the links that are marked with the relation, or as merely related."""
    lines = (line for file in files for line in _lines(f"relations-{file}-dm"))
    return {(names[0], names[1]): mark != "r" for names, mark in lines if mark in (MARKS[relation], "r")}


def fold(name: str) -> int:
    """Return a category's fold of ten, from its name as the files spell it."""
    return int(digest(name), 16) % 10


def digest(name: str) -> str:
    return hashlib.sha1(name.replace(" ", "_").encode()).hexdigest()


def model_labelled() -> dict[str, dict[str, bool]]:
    """Return for each root whether categories belong to it, by the start of their digests."""
    fields = defaultdict(dict)
    for line in (ROOT / "benchmarks/training/ontology.tsv").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            root, key, mark = line.split("\t")
            fields[root][key] = mark == "+"
    return dict(fields)


def _lines(name: str) -> Iterator[tuple[list[str], str]]:
    for line in (FOLDER / f"labeled-{name}.txt").read_text("utf-8").splitlines():
        if line.strip():
            *above, last = re.split(r" -> ", line.strip())
            own, _, mark = last.partition(" ")
            yield [title.replace("_", " ") for title in (*above, own)], mark.strip()
