"""Finding an ontology's next question after its answers so far, and making its files."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from conspectus import progress
from conspectus.api.ontology import Ontology, OntologySession
from conspectus.api.web.ontologies import SUFFIXES
from conspectus.api.web.task import Task
from conspectus.parallel import one_thread

MOST_REQUESTS = 100  # To a live wiki, as on the command line.
BRANCHES = 12

# The last ontology's session, by its id. It has read the categories, so the next question need not.
_sessions: dict[str, OntologySession] = {}


def run(task: Task) -> None:
    """A request names an `ontology`, or else the `root`, the `knowledge` and the `strategy` of a new one."""
    store, id_ = task.workspace.ontologies, task.request.get("ontology")
    row = store.get(id_) if id_ else task.request | {"answers": {}}
    with one_thread():
        session = _session(task, id_, row)
        question = session.next_question()
        asking = {"question": question and asdict(question), "settled": session.settled}
        built = _built(session) if task.request.get("build") else None
    with task.finishing() as result:
        if id_:
            store.ask(id_, row["version"], asking)
        result["ontology"] = id_ = id_ or store.create(session.root, row["knowledge"], row["strategy"], asking)
        if built:
            store.deliver(id_, row["version"], built[0] | {"notes": task.notes}, built[1])
    _sessions[id_] = session


def _session(task: Task, id_: str | None, row: dict[str, Any]) -> OntologySession:
    """The session is taken out of `_sessions`, so that one which fails halfway is not used again."""
    if session := _sessions.pop(id_ or "", None):
        known = session.answers
        for category, answer in row["answers"].items():
            if (category, answer) not in known.items():
                session.answer(category, answer)
        return session
    while _sessions:
        _sessions.popitem()[1].close()
    progress.report("Reading the categories")
    knowledge = task.offer.knowledge_named(row["knowledge"])
    return OntologySession(
        row["root"], knowledge, answers=row["answers"], strategy=row["strategy"], max_requests=MOST_REQUESTS
    )


def _built(session: OntologySession) -> tuple[dict[str, Any], dict[str, bytes]]:
    ontology = session.ontology()
    progress.report("Writing the files")
    return _facts(ontology), {format_: ontology.render(format_) for format_ in SUFFIXES}


def _facts(ontology: Ontology) -> dict[str, Any]:
    kinds = Counter(entity.kind for entity in ontology.entities)
    return {
        "classes": kinds["class"],
        "individuals": kinds["individual"],
        "links": len(ontology.links),
        "left_out": len(ontology.rejections),
        "branches": [entity.name for entity in ontology.entities if entity.depth == 1][:BRANCHES],
    }
