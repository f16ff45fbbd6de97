"""Blind reviews: the product's output mixed with a rival's, rated without the sources in sight (Henß 4.5, 5.5, 6.5).

Each kind is a module with
    FORM                     what is asked
    prepare(stored, rival)   the names of the sources, the product's first, and the items
    examples(item, ratings)  what `conspectus train` can learn from an item whose parts were rated so
"""

import json
from collections.abc import Iterable
from dataclasses import asdict
from importlib import import_module
from types import ModuleType
from typing import Any

from conspectus.errors import InputError
from conspectus.workspace import Workspace

KINDS = ("labels", "keyphrases", "summaries", "pages")
LEVELS = 4

Json = dict[str, Any]


def kind_named(name: str) -> ModuleType:
    """Return the module of one of KINDS."""
    return import_module(f"{__name__}.{name}")


def next_page(workspace: Workspace, id_: str, after: int = 0) -> Json:
    """Return a review with its form and an unrated item, if there is one. Nothing in it tells the item's sources."""
    review, row = workspace.reviews.get(id_), workspace.reviews.next_item(id_, after)
    item = None
    if row:
        parts = [
            {key: value for key, value in part.items() if key in ("text", "url")} for part in row["content"]["parts"]
        ]
        item = {"number": row["number"], "subject": row["content"]["subject"], "parts": parts}
    return review | {"form": asdict(kind_named(review["kind"]).FORM), "item": item}


def rate(workspace: Workspace, id_: str, number: int, rating: Json) -> None:
    """Keep an item's rating, which must be complete."""
    questions = kind_named(workspace.reviews.get(id_)["kind"]).FORM.questions
    parts = workspace.reviews.item(id_, number)["content"]["parts"]
    if (len(rating["parts"]), len(rating["answers"])) != (len(parts), len(questions)):
        raise InputError(f"This item takes {len(parts)} ratings of its parts and {len(questions)} answers.")
    workspace.reviews.rate(id_, number, rating)


def results(workspace: Workspace, id_: str) -> Json:
    """Return, for each question, how often each source got each rating; and the guesses and comments."""
    review, rated = workspace.reviews.get(id_), workspace.reviews.rated(id_)
    form, sources = kind_named(review["kind"]).FORM, review["sources"]
    pairs = [(row["content"], row["rating"]) for row in rated]
    parts = (pair for item, rating in pairs for pair in zip(item["parts"], rating["parts"], strict=True))
    counts = [_tally(((source, level) for part, level in parts for source in part["sources"]), len(sources))]
    for number in range(len(form.questions)):
        counts.append(_tally(((item["source"], rating["answers"][number]) for item, rating in pairs), len(sources)))
    guesses = [rating["guess"] == item["source"] for item, rating in pairs if rating["guess"] is not None]
    return review | {
        "charts": [asdict(scale) | {"counts": own} for scale, own in zip(form.scales(), counts, strict=True)],
        "guesses": {"made": len(guesses), "right": sum(guesses)},
        "comments": [
            {"about": item["subject"]["title"], "text": one["comment"]} for item, one in pairs if one["comment"]
        ],
    }


def training_file(workspace: Workspace, id_: str) -> tuple[str, bytes]:
    """Return the name and the JSON Lines of the ratings, as `conspectus train` reads them."""
    kind = workspace.reviews.get(id_)["kind"]
    rated, examples = workspace.reviews.rated(id_), kind_named(kind).examples
    lines = (line for row in rated for line in examples(row["content"], row["rating"]["parts"]))
    return f"rated-{kind}.jsonl", "".join(json.dumps(line) + "\n" for line in lines).encode()


def _tally(ratings: Iterable[tuple[int, int]], sources: int) -> list[list[int]]:
    counts = [[0] * LEVELS for _ in range(sources)]
    for source, level in ratings:
        counts[source][level] += 1
    return counts
