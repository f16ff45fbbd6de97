"""Answering an ontology's questions, and downloading it. The job `ontology` finds the questions and makes the files."""

import re
from typing import Any

from conspectus.api.web.runner import Job, Runner
from conspectus.errors import InputError
from conspectus.workspace import MissingError, Workspace

SUFFIXES = {"html": ".html", "owl": ".ttl", "skos": "-skos.ttl", "csv": ".csv"}
ANSWERS = "answers"


def work_on(runner: Runner, id_: str, *, build: bool) -> Job:
    """Start the job that finds the next question and, with `build`, makes the files. It replaces any earlier one."""
    root = runner.workspace.ontologies.get(id_)["root"]
    _forget_jobs(runner, id_)
    title = f"Build the ontology of {root}" if build else f"Find the next question about {root}"
    return runner.submit("ontology", title, {"ontology": id_, "build": build})


def answer(workspace: Workspace, id_: str, version: int, category: str, relevant: bool | None) -> None:
    """Keep the answer to the open question, or change an earlier one."""
    row = workspace.ontologies.get(id_)
    question: dict[str, Any] = (row["asking"] or {}).get("question") or {}
    if row["version"] == version and category != question.get("category") and category not in row["answers"]:
        raise InputError("That category was not asked about. Answer the open question, or change an earlier answer.")
    workspace.ontologies.answer(id_, version, category, relevant)


def download(workspace: Workspace, id_: str, format_: str) -> tuple[str, bytes]:
    """Return a file's name and content. The answers come as the table that `conspectus ontology --answers` replays."""
    row = workspace.ontologies.get(id_)
    name = "-".join(re.findall(r"\w+", row["root"].lower())[:8]) or "ontology"
    if format_ == ANSWERS:
        from conspectus.export.csv_table import render_lines
        from conspectus.ontology.answers import HEADER, WORDS

        cells = ((row["root"], category, WORDS[given][0]) for category, given in row["answers"].items())
        return f"{name}-answers.csv", render_lines([dict(zip(HEADER, own, strict=True)) for own in cells], HEADER)
    if format_ not in SUFFIXES:
        raise MissingError(f"There is no such format. Choose one of {', '.join([*SUFFIXES, ANSWERS])}.")
    return name + SUFFIXES[format_], workspace.ontologies.file(id_, format_)


def delete(runner: Runner, id_: str) -> None:
    """Delete an ontology with its answers, and stop its jobs."""
    runner.workspace.ontologies.delete(id_)
    _forget_jobs(runner, id_)


def _forget_jobs(runner: Runner, id_: str) -> None:
    for job in runner.unfinished():
        if job["ontology"] == id_:
            runner.forget(job["id"])
