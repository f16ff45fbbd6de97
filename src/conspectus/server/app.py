"""The FastAPI app."""

from collections.abc import Sequence
from importlib import import_module

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from conspectus import __version__
from conspectus.api.suggesting import Project
from conspectus.errors import ConspectusError
from conspectus.server import annif, pages, refusals
from conspectus.server.access import ANNIF, Access
from conspectus.server.guard import Guard
from conspectus.server.routes import MODULES
from conspectus.server.routes.parts import Services, failure
from conspectus.workspace import ConflictError, MissingError, WorkspaceError

STATUS: dict[type, int] = {MissingError: 404, ConflictError: 409, WorkspaceError: 503}


def create_app(services: Services, access: Access, projects: Sequence[Project] = ()) -> FastAPI:
    """Return the app. FastAPI's own pages of documentation load code from the network, so they are left out."""
    app = FastAPI(
        title="Conspectus", version=__version__, openapi_url="/api/openapi.json", docs_url=None, redoc_url=None
    )
    app.state.services, app.state.access = services, access
    for name in MODULES:
        app.include_router(import_module(f"conspectus.server.routes.{name}").router, prefix="/api", tags=[name])
    app.mount(ANNIF, annif.create_app(projects))
    pages.add_to(app)
    for kind in (ConspectusError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(Guard, access=access)
    return app


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return failure(422, refusals.of_problems(error.errors()))
    if isinstance(error, HTTPException):
        return failure(error.status_code, refusals.of_status(error.status_code, error.detail), error.headers)
    return failure(STATUS.get(type(error), 400), str(error))
