"""Teaching the selector."""

from fastapi import APIRouter, Response

from conspectus.server.routes.parts import App, Id, Strict, Version, attachment, reply, started

router = APIRouter()


class Choice(Strict):
    """A suggested topic, accepted or discarded."""

    version: Version
    topic: Id
    accept: bool


@router.post("/maps/{map}/lesson", status_code=202)
def start_lesson(app: App, map: str) -> Response:
    """Find a map's candidate topics, and start with none chosen. What the selector has learned stays."""
    title = app.workspace.maps.shown(map)["title"]
    return started(app.runner.submit("classroom", f"Find candidate topics in “{title}”", {}, map))


@router.get("/maps/{map}/lesson")
def get_lesson(app: App, map: str) -> Response:
    """The chosen topics, and then the suggested ones."""
    return reply(app.teaching.view(map))


@router.post("/maps/{map}/lesson/choices")
def choose(app: App, map: str, body: Choice) -> Response:
    """Learn from one choice, and return the lesson with the next suggestions."""
    app.teaching.choose(map, body.version, body.topic, body.accept)
    return get_lesson(app, map)


@router.get("/selector")
def download_selector(app: App) -> Response:
    """The taught selector, as a file for `conspectus map --model`."""
    return attachment("taught.model", app.teaching.model_file())


@router.delete("/selector", status_code=204)
def reset_selector(app: App) -> None:
    """Forget all that was taught."""
    app.teaching.reset()
