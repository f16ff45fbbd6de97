"""Reading, renaming, rebuilding, downloading and deleting maps."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from conspectus.api.web import maps, points
from conspectus.server.routes.parts import App, Building, Name, Strict, Version, attachment, reply, started
from conspectus.workspace import MissingError

router = APIRouter(prefix="/maps")


class Title(Strict):
    """A map's new title."""

    version: Version
    title: Name


@router.get("")
def list_maps(app: App) -> Response:
    """Every map's facts, the last changed first."""
    return reply(app.workspace.maps.listed())


@router.get("/{map}")
def get_map(app: App, map: str) -> Response:
    """A map's facts, its `warnings`, the `accounts` of its jobs, and the map itself without its documents."""
    return reply(maps.shown(app.workspace, map))


@router.get("/{map}/accounts/{account}")
def download_report(app: App, map: str, account: str) -> Response:
    """The whole report of a job that read documents, with every merged pair and every skip."""
    return attachment("report.txt", app.workspace.accounts.report(map, account).encode())


@router.get("/{map}/points")
def get_points(app: App, map: str) -> Response:
    """Each document's place in the plane. For a map that was saved without any, the first request sketches them."""
    return reply(points.shown(app.workspace.maps.load(map)))


@router.get("/{map}/columns")
def get_columns(app: App, map: str, text: bool = True) -> Response:
    """The columns that a downloaded page holds, and those that it leaves out unless they are named."""
    return reply(maps.page_columns(app.workspace, map, text))


@router.get("/{map}/download/{format}")
def download_map(
    app: App, map: str, format: str, text: bool = True, column: Annotated[list[str] | None, Query()] = None
) -> Response:
    """The map as a file, with or without the documents' texts, and with any further columns."""
    if format not in maps.FORMATS:
        raise MissingError(f"There is no such format. Choose one of {', '.join(maps.FORMATS)}.")
    return attachment(*maps.download(app.workspace, map, format, text, column or ()))


@router.patch("/{map}")
def rename_map(app: App, map: str, body: Title) -> Response:
    """Give a map another title."""
    maps.retitle(app.workspace, map, body.version, body.title)
    return get_map(app, map)


@router.post("/{map}/rebuild", status_code=202)
def rebuild_map(app: App, map: str, body: Building) -> Response:
    """Build a map anew, by its recipe and with its corrections."""
    title = app.workspace.maps.shown(map)["title"]
    return started(app.runner.submit("rebuild", f"Rebuild “{title}”", body.choices(), map))


@router.delete("/{map}", status_code=204)
def delete_map(app: App, map: str, version: int) -> None:
    """Delete a map with its history and its reviews, and stop its jobs."""
    jobs = [job["id"] for job in app.runner.unfinished() if job["map"] == map]
    app.workspace.maps.delete(map, version)
    app.runner.abandon(jobs)
