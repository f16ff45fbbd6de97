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


class Answer(Strict):
    """Whether a category belongs to the field. Null skips it, or takes an answer back."""

    version: Version
    category: Id
    answer: bool | None


@router.post("", status_code=202)
def start_ontology(app: App, body: Root) -> Response:
    """Read a field's categories, and find the first question."""
    return started(app.runner.submit("ontology", f"Read the categories under “{body.root}”", body.model_dump()))


@router.get("")
def list_ontologies(app: App) -> Response:
    """Every ontology, the last changed first."""
    return reply(app.workspace.ontologies.listed())


@router.get("/{ontology}")
def get_ontology(app: App, ontology: str) -> Response:
    """An ontology's answers, its open question under `asking`, and its sizes under `built`."""
    return reply(app.workspace.ontologies.get(ontology))


@router.post("/{ontology}/answers", status_code=202)
def answer_question(app: App, ontology: str, body: Answer) -> Response:
    """Keep an answer at once, and find the next question."""
    ontologies.answer(app.workspace, ontology, body.version, body.category, body.answer)
    return find_question(app, ontology)


@router.post("/{ontology}/question", status_code=202)
def find_question(app: App, ontology: str) -> Response:
    """Find the next question, after a job that did not."""
    return started(ontologies.work_on(app.runner, ontology, build=False))


@router.post("/{ontology}/build", status_code=202)
def build_ontology(app: App, ontology: str) -> Response:
    """Make the ontology's files from the answers so far."""
    return started(ontologies.work_on(app.runner, ontology, build=True))


@router.get("/{ontology}/download/{format}")
def download_ontology(app: App, ontology: str, format: str) -> Response:
    """The built ontology as html, owl, skos or csv; or its answers."""
    return attachment(*ontologies.download(app.workspace, ontology, format))


@router.delete("/{ontology}", status_code=204)
def delete_ontology(app: App, ontology: str) -> None:
    """Delete an ontology with its answers."""
    ontologies.delete(app.runner, ontology)
