"""Teaching the selector."""

from fastapi import APIRouter, Response

from conspectus.server.routes.parts import App, Id, Strict, Version, attachment, reply, started

router = APIRouter()


class Seen(Strict):
    """The version of the lesson that the sender has seen."""

    version: Version


class Choice(Seen):
    """A suggested topic, accepted or discarded."""

    topic: Id
    accept: bool


@router.post("/maps/{map}/lesson", status_code=202)
def start_lesson(app: App, map: str, resume: bool = False) -> Response:
    """Find a map's candidate topics. Start with none chosen, or `resume` the choices. What was learned stays."""
    title = app.workspace.maps.shown(map)["title"]
    return started(app.runner.submit("classroom", f"Find candidate topics in “{title}”", {"resume": resume}, map))


@router.get("/maps/{map}/lesson")
def get_lesson(app: App, map: str) -> Response:
    """The chosen topics, and then the suggested ones. Once the map's documents have changed, it must be resumed."""
    return reply(app.teaching.view(map))


@router.post("/maps/{map}/lesson/choices")
def choose(app: App, map: str, body: Choice) -> Response:
    """Learn from one choice, and return the lesson with the next suggestions."""
    app.teaching.choose(map, body.version, body.topic, body.accept)
    return get_lesson(app, map)


@router.post("/maps/{map}/lesson/undo")
def undo_choice(app: App, map: str, body: Seen) -> Response:
    """Take back the last choice, and what was learned from it."""
    app.teaching.undo(map, body.version)
    return get_lesson(app, map)


@router.get("/selector")
def download_selector(app: App, map: str | None = None) -> Response:
    """The taught selector, as a file for `conspectus map --model`, with the decisions in a map or in the last one."""
    return attachment("taught.model", app.teaching.model_file(map))


@router.delete("/selector", status_code=204)
def reset_selector(app: App) -> None:
    """Forget all that was taught."""
    app.teaching.reset()
