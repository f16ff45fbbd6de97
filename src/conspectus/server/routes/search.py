"""Starting from a search."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field, StringConstraints

from conspectus import sources
from conspectus.server.routes.parts import App, Name, Start

router = APIRouter()


class Search(Start):
    """A query for one of the sources."""

    query: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=5_000)]
    source: Name = sources.DEFAULT_SOURCE
    limit: int = Field(sources.DEFAULT_LIMIT, ge=1, le=10_000)
    raw: bool = Field(False, description="Whether the query is in the source's own syntax.")


@router.post("/search", status_code=202)
def search(app: App, body: Search) -> Response:
    """Map a search's hits, or add them to a map."""
    return body.submit(app, "search", f"Search {sources.find(body.source).title} for “{body.query[:200]}”")
