"""A map's documents: all of them, a page of them, their dates, and a search among them."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from conspectus.api.web import maps
from conspectus.server.routes.parts import App, Strict, reply

router = APIRouter(prefix="/maps/{map}/documents")

Words = Annotated[str, Query(max_length=1_000)]
Readable = Annotated[bool, Query(description="Whether to add the readable form of texts with LaTeX.")]


class Page(Strict):
    """The documents that are wanted."""

    ids: list[str] = Field(max_length=500)


@router.get("")
def get_documents(app: App, map: str, brief: bool = False, readable: Readable = False) -> Response:
    """All documents; if brief, without texts, summaries and keyphrases. They change with the map's `collection`."""
    listed = app.workspace.collections.listed(app.workspace.maps.collection(map), brief=brief)
    return Response(maps.overlaid(listed) if readable else listed, media_type="application/json")


@router.post("/page")
def get_page(app: App, map: str, body: Page, readable: Readable = False) -> Response:
    """Some documents in full. Nothing is changed: the ids are in the body because they may be long."""
    listed = app.workspace.collections.some(app.workspace.maps.collection(map), body.ids)
    return Response(maps.overlaid(listed) if readable else listed, media_type="application/json")


@router.get("/dates")
def get_dates(app: App, map: str) -> Response:
    """The fields that hold dates, with the days that each document's may mean. They change with the `collection`."""
    return reply(app.workspace.collections.dates(app.workspace.maps.collection(map)))


@router.get("/references")
def get_references(app: App, map: str) -> Response:
    """Each document's RIS record by its id, without its text, its topics and its last line."""
    return reply(maps.references(app.workspace, map))


@router.get("/search")
def search_documents(app: App, map: str, query: Words = "", keyphrase: Words = "") -> Response:
    """The ids of the documents that a query finds, by their words or their id, and that have a keyphrase."""
    return reply(app.workspace.collections.search(app.workspace.maps.collection(map), query, keyphrase))
