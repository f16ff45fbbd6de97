"""Correcting a map, and taking that back."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Response, UploadFile
from pydantic import StringConstraints

from conspectus.api.web import maps
from conspectus.server.routes.parts import App, Id, Inside, Strict, Version, reply

router = APIRouter()

Typed = Annotated[str, StringConstraints(strip_whitespace=True)]  # The map says which names will do, in its own words.


class Seen(Strict):
    """The version of the map that the sender has seen."""

    version: Version


class Made(Seen):
    """The map that a correction is meant for."""

    inside: Inside = ""


class Rename(Made):
    """Give a topic another name."""

    kind: Literal["rename"]
    topic: Id
    name: Typed


class Merge(Made):
    """Make one topic part of another."""

    kind: Literal["merge"]
    topic: Id
    into: Id


class Decide(Made):
    """Remove a topic, or keep one that was proposed."""

    kind: Literal["remove", "keep"]
    topic: Id


class Move(Made):
    """Put a topic under another, or at the top."""

    kind: Literal["move"]
    topic: Id
    under: Id | None


class Add(Made):
    """Add a topic for each name that the map lacks, with the documents that are about it."""

    kind: Literal["add"]
    names: list[Typed]
    under: Id | None = None


class Assign(Made):
    """Put a document into a topic, or take it out."""

    kind: Literal["include", "exclude"]
    topic: Id
    document: Id


Correction = Annotated[Rename | Merge | Decide | Move | Add | Assign, Body(discriminator="kind")]


@router.post("/maps/{map}/corrections")
def correct_map(app: App, map: str, body: Correction) -> Response:
    """Make one correction."""
    maps.correct(app.workspace, app.offer, map, body.version, body.model_dump(exclude={"version"}))
    return reply(maps.shown(app.workspace, map))


@router.post("/maps/{map}/undo")
def undo(app: App, map: str, body: Seen) -> Response:
    """Take back the last change: a correction, a new title, an update or a rebuild."""
    app.workspace.maps.step(map, body.version, -1)
    return reply(maps.shown(app.workspace, map))


@router.post("/maps/{map}/redo")
def redo(app: App, map: str, body: Seen) -> Response:
    """Make the change again that was last taken back."""
    app.workspace.maps.step(map, body.version, 1)
    return reply(maps.shown(app.workspace, map))


@router.post("/terms")
def read_terms(file: UploadFile) -> Response:
    """The names in a list of categories, from a text file or a spreadsheet. Nothing is stored."""
    return reply(maps.terms_in(file.filename or "", file.file.read()))
