"""The workspace's selector, and teaching it in one map after another."""

import json
import tempfile
import threading
from dataclasses import asdict, dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from conspectus.api.web import classrooms
from conspectus.errors import InputError
from conspectus.learning.online_dagger import MOST_ADVICE, Learner
from conspectus.maps import assembly
from conspectus.maps.features import feature_names
from conspectus.maps.selection import Selection
from conspectus.maps.selectors.learned import LearnedSelector
from conspectus.maps.teaching import Classroom, Progress, taught_selector
from conspectus.parallel import one_thread
from conspectus.topics import Topic
from conspectus.workspace import MissingError, Workspace

SUGGESTIONS = 5
MOST_CHOSEN = 40


def save_selector(workspace: Workspace, path: Path) -> Path:
    """Write the shipped selector with what it was taught as a model file."""
    if (state := workspace.lessons.selector()) is None:
        raise MissingError("The selector has been taught nothing. Choose some topics under Teach first.")
    taught_selector(LearnedSelector.load(), state["names"], Learner(np.array(state["weights"]))).save(path)
    return path


@dataclass(frozen=True)
class _Lesson:
    """A classroom as it is held in memory. `ids` gives the documents of each column of its graph."""

    id: str
    room: Classroom
    names: list[str]
    ids: list[list[str]]


class Teaching:
    """Takes choices one at a time, and keeps the learner and the last classroom at hand."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.lessons, self._lock = workspace, workspace.lessons, threading.RLock()
        self._lesson: _Lesson | None = None
        self._learner: Learner | None = None

    def view(self, map_id: str) -> dict[str, Any]:
        """Return the chosen topics and then the suggested ones, as the topics of a map."""
        with self._lock, one_thread():
            version, lesson, learner, progress = self._open(map_id)
            count = SUGGESTIONS if len(progress.chosen) < MOST_CHOSEN else 0
            rows = [*progress.chosen, *lesson.room.suggestions(learner, progress, count)]
            topics = _topics(lesson, rows, len(progress.chosen))
            return {
                "version": version,
                "topics": topics,
                "discarded": len(progress.discarded),
                "choices": self._choices(),
            }

    def choose(self, map_id: str, version: int, topic: str, accept: bool) -> None:
        """Accept or discard a topic, and learn from that."""
        with self._lock, one_thread():
            _, lesson, learner, progress = self._open(map_id, version)
            if topic not in map(str, lesson.room.ranked(learner, progress)):
                raise InputError("That topic cannot come next. Choose one of the suggestions.")
            self._learner, known = None, list(learner.advice)  # If this fails, the learner is read anew.
            after = (lesson.room.accept if accept else lesson.room.discard)(learner, progress, int(topic))
            old = set(map(id, known))
            advice = [(one.weight, classrooms.packed_advice(one)) for one in learner.advice if id(one) not in old]
            state = {"names": lesson.room.names, "weights": learner.weights.tolist(), "choices": self._choices() + 1}
            with self.workspace.writing():
                self.lessons.standing(map_id, version)
                self.lessons.advance(map_id, asdict(after))
                self.lessons.learn(state, advice)
            self._learner = learner

    def model_file(self) -> bytes:
        """Return the taught selector as the content of a model file."""
        with tempfile.TemporaryDirectory() as folder:
            return save_selector(self.workspace, Path(folder, "taught.model")).read_bytes()

    def reset(self) -> None:
        """Go back to the shipped selector."""
        with self._lock:
            self.lessons.forget()
            self._lesson = self._learner = None

    def _choices(self) -> int:
        return int((self.lessons.selector() or {"choices": 0})["choices"])

    def _open(self, map_id: str, version: int | None = None) -> tuple[int, _Lesson, Learner, Progress]:
        standing, state = self.lessons.standing(map_id, version), self.lessons.selector()
        if self._lesson is None or self._lesson.id != standing["id"]:
            self._lesson = self._read(standing["id"], state and state["names"])
        if self._learner is None or state is None:
            advice = list(map(classrooms.unpacked_advice, self.lessons.advice(MOST_ADVICE)))
            self._learner = Learner(
                np.array(state["weights"] if state else [0.0] * len(self._lesson.room.names)), advice
            )
        chosen, discarded, ways = (standing["progress"].get(key, ()) for key in ("chosen", "discarded", "ways"))
        progress = Progress(tuple(chosen), tuple(discarded), tuple(map(tuple, ways)))
        return standing["version"], self._lesson, self._learner, progress

    def _read(self, id_: str, features: Any) -> _Lesson:
        import_module("scipy.optimize")  # Now, so that the first choice is as quick as the rest.
        material = self.lessons.material(id_)
        graph = classrooms.unpacked(material["graph"])
        room = Classroom(graph, features or feature_names(Selection(graph)), LearnedSelector.load())
        return _Lesson(id_, room, *json.loads(material["candidates"]))


def _topics(lesson: _Lesson, rows: list[int], chosen: int) -> list[dict[str, Any]]:
    if not rows:
        return []
    graph = lesson.room.graph
    members, links = assembly.connect(graph.covered[rows], graph.above[np.ix_(rows, rows)], len(rows))
    documents = [tuple(id_ for column in np.flatnonzero(own) for id_ in lesson.ids[column]) for own in members]
    topics = [
        Topic(str(row), lesson.names[row], documents[place], extra={"proposed": place >= chosen})
        for place, row in enumerate(rows)
    ]
    return [topic.to_json() for topic in assembly.linked(topics, links)]
