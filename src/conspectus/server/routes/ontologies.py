"""Teaching a field's ontology by yes-or-no answers."""

from typing import Literal

from fastapi import APIRouter, Response
from pydantic import Field

from conspectus.api.web import ontologies
from conspectus.server.routes.parts import App, Id, Name, Strict, Version, attachment, reply, started

router = APIRouter(prefix="/ontologies")


class Root(Strict):
    """The category at the top of a field, and the way in which questions are chosen."""

    root: Name
    knowledge: Name = Field("wikipedia", description="One of the names that /api/about lists, but not builtin.")
    strategy: Literal["margin", "frontier", "latest", "first-mistake", "random"] = "margin"


class Answered(Strict):
    """A category, and the version of the ontology that the sender has seen."""

    version: Version
    category: Id


class Answer(Answered):
    """Whether any category, asked about or not, belongs to the field. Null skips it, or leaves it to the model."""

    answer: bool | None


@router.post("", status_code=202)
def start_ontology(app: App, body: Root) -> Response:
    """Read a field's categories, and find the first question."""
    return started(app.runner.submit("ontology", f"Read the categories under “{body.root}”", body.model_dump()))


@router.get("")
def list_ontologies(app: App) -> Response:
    """Every ontology, the last changed first."""
    return reply([ontologies.shown(app.runner, row) for row in app.workspace.ontologies.listed()])


@router.get("/{ontology}")
def get_ontology(app: App, ontology: str) -> Response:
    """An ontology's answers, its open question under `asking`, and its sizes under `built` or `built_earlier`."""
    return reply(ontologies.shown(app.runner, app.workspace.ontologies.get(ontology)))


@router.get("/{ontology}/left-out")
def list_left_out(app: App, ontology: str) -> Response:
    """The categories that the model left out, the weightiest first. They are listed whenever a question is found."""
    return reply(app.workspace.ontologies.left_out(ontology))


@router.post("/{ontology}/answers", status_code=202)
def answer_question(app: App, ontology: str, body: Answer) -> Response:
    """Keep an answer, and find the next question. A category that was not asked about or listed is looked up first."""
    return started(ontologies.answer(app.runner, ontology, body.version, body.category, body.answer))


@router.post("/{ontology}/withdraw", status_code=202)
def withdraw_answer(app: App, ontology: str, body: Answered) -> Response:
    """Forget an answer, so that its question may come again."""
    return started(ontologies.withdraw(app.runner, ontology, body.version, body.category))


@router.post("/{ontology}/question", status_code=202)
def find_question(app: App, ontology: str) -> Response:
    """Find the next question, after a job that did not."""
    return started(ontologies.work_on(app.runner, ontology))


@router.post("/{ontology}/build", status_code=202)
def build_ontology(app: App, ontology: str) -> Response:
    """Make the ontology's files from the answers so far."""
    return started(ontologies.work_on(app.runner, ontology, build=True))


@router.get("/{ontology}/download/{format}")
def download_ontology(app: App, ontology: str, format: str) -> Response:
    """The ontology as last built, as html, owl, skos, csv or pack; or its answers."""
    return attachment(*ontologies.download(app.workspace, ontology, format))


@router.delete("/{ontology}", status_code=204)
def delete_ontology(app: App, ontology: str) -> None:
    """Delete an ontology with its answers."""
    ontologies.delete(app.runner, ontology)
