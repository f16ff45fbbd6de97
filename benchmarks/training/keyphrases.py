"""Train the shipped keyphrase model on the training and development splits of five sets.

    python -m benchmarks.training.keyphrases

Each set teaches its own taste, so each is read in several ways: whole, cut to its opening, as one-word tags, and
through its vocabulary. The model keeps no memory of them.
"""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from benchmarks.data import DATA, MODELS, rows
from conspectus.documents import Document
from conspectus.keyphrases.examples import Example, Lesson
from conspectus.keyphrases.model import Model
from conspectus.keyphrases.training import train
from conspectus.keyphrases.vocabulary.index import Term
from conspectus.keyphrases.vocabulary.reading import read_vocabulary
from conspectus.text.analysis import Analysis, analyse

Row = dict[str, Any]

SETS = DATA / "keyphrases"
AGROVOC = SETS / "fao780" / "agrovoc_en.rdf.gz"
# How many documents of each set are used, and how much each counts.
SOURCES = {
    "inspec": (1500, 1.0),
    "semeval2010": (144, 3.0),
    "nlm500": (150, 0.6),
    "fao780": (150, 1.0),
    "wiki20": (20, 2.0),
}
OPENING_CHARACTERS = 1500
TREES, RATE = 200, 0.07  # A map runs these trees on every candidate of every document.


@cache
def documents(name: str) -> list[Row]:
    return rows(SETS / name / "docs.jsonl.gz")


def training_rows(name: str) -> list[Row]:
    found = [row for row in documents(name) if row.get("split") != "test"]
    return random.Random(0).sample(found, len(found))


@cache
def analysed(id_: str, title: str, text: str) -> Analysis:
    return analyse(Document(id_, title, text), "en")


def example(row: Row, answers: Sequence[str] | None = None, characters: int | None = None) -> Example:
    analysis = analysed(row["id"], row.get("title", ""), row["text"][:characters])
    return Example(analysis, row["keyphrases"] if answers is None else answers)


def as_written(row: Row) -> list[str]:
    """Return the keyphrases as a text would have them: "Cache (computing)" as "Cache"."""
    return [" ".join(reversed(re.sub(r" \(.*\)$", "", text).split(", "))) for text in row["keyphrases"]]


@cache
def agrovoc() -> list[Term]:
    return read_vocabulary(AGROVOC)


def with_keywords(chosen: Sequence[Row]) -> list[Example]:
    """Give each document some of its keyphrases as its own keywords, with two strays such as a site might add."""
    draw, examples = random.Random(0), []
    for row in chosen:
        analysis, answers = example(row, as_written(row))
        strays = [draw.choice(draw.choice(chosen)["keyphrases"]) for _ in range(2)]
        fields = {"keywords": draw.sample(list(answers), min(4, len(answers))) + strays}
        examples.append(Example(replace(analysis, document=replace(analysis.document, fields=fields)), answers))
    return examples


def lessons(name: str, available: Sequence[Row]) -> Iterator[Lesson]:
    most, weight = SOURCES[name]
    chosen, is_short = available[:most], name == "inspec"
    whole = [example(row, as_written(row)) for row in chosen]
    cut = [example(row, as_written(row), 0 if is_short else OPENING_CHARACTERS) for row in chosen[:400]]
    few = 300 if is_short else 30
    yield Lesson(whole, weight=weight)
    yield Lesson(cut, weight=weight / 3)
    yield Lesson(whole[:400] + cut[:150], as_tags=True, weight=0.7)
    yield Lesson(with_keywords(chosen[:few]), weight=0.3)
    if name in ("inspec", "nlm500", "fao780"):
        field = "subjects" if is_short else "keyphrases"
        headings = sorted({text for row in available for text in row[field]})
        vocabulary = agrovoc() if name == "fao780" else [Term({"": [text]}) for text in headings]
        yield Lesson([example(row, row[field]) for row in chosen[:500]], vocabulary, only_vocabulary=True)


def fit(names: Sequence[str] = tuple(SOURCES)) -> Model:
    taught = [lesson for name in names for lesson in lessons(name, training_rows(name))]
    return replace(train(taught, remember=False, trees=TREES, rate=RATE), fewest=3)


if __name__ == "__main__":
    fit().save(MODELS / "keyphrases.model")
