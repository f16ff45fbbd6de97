"""Answering an ontology's questions, and downloading it. The job `ontology` finds the questions and makes the files."""

import re
import shlex
from pathlib import Path
from typing import Any

from conspectus.api.web.offer import Offer
from conspectus.api.web.runner import Job, Runner
from conspectus.errors import InputError
from conspectus.workspace import MissingError, Workspace

SUFFIXES = {"html": ".html", "owl": ".ttl", "skos": "-skos.ttl", "csv": ".csv", "pack": ".pack"}
ANSWERS = "answers"

Row = dict[str, Any]


def shown(runner: Runner, row: Row) -> Row:
    """Return an ontology with the names of its `files`, and with what is `missing` for it to go on, if anything.

    The files' sizes are under `built` if they follow from the present answers, and else under `built_earlier`.
    """
    built, formats = row["built"] and dict(row["built"]), runner.workspace.ontologies.formats(row["id"])
    is_earlier = built and _decided(built.pop("answers", row["answers"])) != _decided(row["answers"])
    return row | {
        "built": None if is_earlier else built,
        "built_earlier": built if is_earlier else None,
        "files": {format_: _name(row) + suffix for format_, suffix in SUFFIXES.items() if format_ in formats},
        "missing": _missing(runner.offer, row["knowledge"]),
    }


def work_on(runner: Runner, id_: str, *, build: bool = False, named: Row | None = None) -> Job:
    """Start the job that finds the next question and, with `build`, makes the files. It replaces any earlier one."""
    root = _workable(runner, id_)["root"]
    _forget_jobs(runner, id_)
    title = f"Build the ontology of {root}" if build else f"Find the next question about {root}"
    return runner.submit("ontology", title, {"ontology": id_, "build": build, "named": named})


def answer(runner: Runner, id_: str, version: int, category: str, relevant: bool | None) -> Job:
    """Keep an answer, and start finding the next question. A name that is new to us is looked up by that job first."""
    store, row = runner.workspace.ontologies, _workable(runner, id_)
    question = (store.at(id_, version)["asking"] or {}).get("question") or {}
    listed = [one["category"] for one in store.left_out(id_) or ()]
    if category not in (question.get("category"), *row["answers"], *listed):
        return work_on(runner, id_, named={"version": version, "category": category, "answer": relevant})
    store.answer(id_, version, category, relevant)
    return work_on(runner, id_)


def withdraw(runner: Runner, id_: str, version: int, category: str) -> Job:
    """Forget an answer, and start finding the next question."""
    if category not in _workable(runner, id_)["answers"]:
        raise MissingError("That category has no answer to take back.")
    runner.workspace.ontologies.withdraw(id_, version, category)
    return work_on(runner, id_)


def download(workspace: Workspace, id_: str, format_: str) -> tuple[str, bytes]:
    """Return a file's name and content. The answers come as the table that `conspectus ontology --answers` replays."""
    name = _name(row := workspace.ontologies.get(id_))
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


def _name(row: Row) -> str:
    return "-".join(re.findall(r"\w+", row["root"].lower())[:8]) or "ontology"


def _decided(answers: Row) -> Row:
    return {category: given for category, given in answers.items() if given is not None}


def _workable(runner: Runner, id_: str) -> Row:
    row = runner.workspace.ontologies.get(id_)
    if missing := _missing(runner.offer, row["knowledge"]):
        raise InputError(missing)
    return row


def _missing(offer: Offer, knowledge: str) -> str | None:
    place = offer.knowledge.get(knowledge)
    if place and (Path(place).is_file() or not Path(place).is_absolute()):
        return None
    cause = "that file has been moved or deleted" if place else "the app was started without it"
    restart = f"start the app again with --knowledge {shlex.quote(knowledge)}"
    if place or knowledge.endswith(".pack"):
        restart += ", with the path to where that file is now"
    remedy = f"put the file back, or {restart}" if place else restart
    return f"This ontology needs {knowledge}, but {cause}. Your answers and files are kept. To go on, {remedy}."
