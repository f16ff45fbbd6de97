"""Blind reviews: the product's output mixed with a rival's, rated without the sources in sight (Henß 4.5, 5.5, 6.5).

Each kind is a module with
    FORM                     what is asked
    prepare(stored, rival)   the names of the sources, the product's first and the rival's second, and the items
    examples(item, ratings)  the lines that a command learns from, of an item whose parts were rated so
    needs(lines)             what that command needs, and how much of it such lines have
"""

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


def page(workspace: Workspace, id_: str, row: Json | None) -> Json:
    """Return a review with its form, and an item with its rating. Nothing in it tells the item's sources."""
    review = workspace.reviews.get(id_)
    item = row and _blind(row) | {"subject": row["content"]["subject"]}
    return review | {"form": asdict(kind_named(review["kind"]).FORM), "item": item}


def ratings(workspace: Workspace, id_: str) -> list[Json]:
    """Return the rated items, as blind as their forms."""
    rows = workspace.reviews.items(workspace.reviews.get(id_)["id"])
    return [_blind(row) | {"title": row["content"]["subject"]["title"]} for row in rows if row["rating"]]


def rate(workspace: Workspace, id_: str, number: int, rating: Json, version: str) -> None:
    """Keep an item's rating, which must be complete, in place of that of `version`."""
    questions = kind_named(workspace.reviews.get(id_)["kind"]).FORM.questions
    parts = workspace.reviews.item(id_, number)["content"]["parts"]
    if (len(rating["parts"]), len(rating["answers"])) != (len(parts), len(questions)):
        raise InputError(f"This item takes {len(parts)} ratings of its parts and {len(questions)} answers.")
    workspace.reviews.rate(id_, number, rating, version)


def _blind(row: Json) -> Json:
    parts = [{key: part[key] for key in ("text", "url") if key in part} for part in row["content"]["parts"]]
    return {"number": row["number"], "parts": parts, "rating": row["rating"], "version": row["version"]}
