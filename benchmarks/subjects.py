"""The collections that people sorted into subjects, as drafts of maps."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from benchmarks.data import DATA
from conspectus.api.map_examples import subjects_of
from conspectus.api.reading import read
from conspectus.documents import Collection
from conspectus.knowledge import Knowledge
from conspectus.maps.building import Draft
from conspectus.text.preferences import Preferences

BUDGETS = {"ambient": 10, "arxiv": 12, "mesh": 20, "tickets": 15}  # The topics that the scorer counts.
QUERIES = ("quantum", "neural", "language model", "galax", "graph", "stochastic", "image", "optimi", "spin", "algebra")
SEARCH_LENGTH = 300
KEPT_SHARE = 0.75


class Labelled(NamedTuple):
    """A collection, and the ids of each subject's documents."""

    family: str
    name: str
    collection: Collection
    subjects: dict[str, list[str]]

    def draft(self, knowledge: Knowledge | None = None, only_knowledge: bool = False) -> Draft:
        """Return the collection's topic graph, with all that led to it."""
        return Draft.of(self.collection, Preferences((), ()), None, knowledge, only_knowledge)


def paths(split: str) -> list[Path]:
    """Return the collections of a split."""
    return [path for folder in ("maps", "short-texts") for path in sorted((DATA / folder / split).glob("*/*.jsonl.gz"))]


def labelled(split: str) -> Iterator[Labelled]:
    """Yield the collections of a split."""
    for path in paths(split):
        collection = read(path, merge=False)
        yield Labelled(path.parent.name, collection.title, collection, subjects_of(str(path), collection))


def thinned(one: Labelled, seed: int) -> Labelled:
    """Return the collection without some of its documents. Its clusters then differ, which makes it a new lesson."""
    kept = random.Random(seed).sample(one.collection.documents, round(KEPT_SHARE * len(one.collection)))
    ids = {document.id for document in kept}
    subjects = {name: own for name, every in one.subjects.items() if len(own := sorted(ids.intersection(every))) > 1}
    return one._replace(collection=replace(one.collection, documents=tuple(kept), rows=()), subjects=subjects)


def searches(training: list[Labelled]) -> Iterator[Labelled]:
    """Yield searches among the arxiv family's documents. They have no subjects, and teach only a map's shape."""
    mixes = [one.collection for one in training if one.family == "arxiv"]
    documents = {document.id: document for collection in mixes for document in collection}
    for query in QUERIES:
        hits = [one for one in documents.values() if re.search(rf"\b{query}", f"{one.title} {one.text}", re.I)]
        yield Labelled("searches", query, replace(mixes[0], documents=tuple(hits[:SEARCH_LENGTH]), rows=()), {})
