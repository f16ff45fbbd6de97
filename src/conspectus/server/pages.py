"""The pages. All are one shell, whose script draws the view that the address names; the map is the exported page's."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from conspectus.export import page

STATIC = Path(__file__).parent / "static"
SECTIONS = ("maps", "jobs", "reviews", "ontologies")


def add_to(app: FastAPI) -> None:
    """Serve the scripts at their places in the package, so that their imports mean the same on disk and on the web."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and a browser then runs nothing.
    app.mount("/server/static", StaticFiles(directory=STATIC))
    app.mount("/export/page/scripts", StaticFiles(directory=page.FOLDER / "scripts"))
    app.add_api_route("/app.css", _stylesheet, include_in_schema=False)
    for path in ("/", "/ontologies", *(f"/{section}/{{rest:path}}" for section in SECTIONS)):
        app.add_api_route(path, _shell, include_in_schema=False)


def _shell() -> Response:
    return FileResponse(STATIC / "shell.html")


def _stylesheet() -> Response:
    own = (path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("styles/*.css")))
    return Response(page.stylesheet() + "".join(own), media_type="text/css")
