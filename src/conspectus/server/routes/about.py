"""What the app offers."""

from fastapi import APIRouter, Request, Response

from conspectus import __version__, sources
from conspectus.api.web.maps import FORMATS, PAGED_ABOVE
from conspectus.server.routes.parts import App, reply

router = APIRouter()


@router.get("/about")
def about(app: App, request: Request) -> Response:
    """The version, the workspace, and the sources, knowledge, formats and limits that requests may use."""
    taught = app.workspace.lessons.selector()
    return reply(
        {
            "conspectus": __version__,
            "workspace": str(app.workspace.path),
            "sources": {name: sources.find(name).title for name in sources.SOURCES},
            "knowledge": list(app.offer.knowledge),
            "formats": list(FORMATS),
            "upload_megabytes": request.app.state.access.upload_megabytes,
            "paged_above": PAGED_ABOVE,
            "crawl_private": app.offer.crawl_private,
            "choices": taught["choices"] if taught else 0,
        }
    )
