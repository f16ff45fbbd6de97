"""Finding a map's candidate topics, to teach with."""

from dataclasses import replace

from conspectus.api import maps
from conspectus.api.web import classrooms
from conspectus.api.web.task import Task
from conspectus.errors import InputError
from conspectus.labels import naming
from conspectus.maps.building import Draft
from conspectus.parallel import one_thread
from conspectus.text.preferences import Preferences

MOST_DOCUMENTS = 1_000  # A larger map is taught on a sample, or a choice would take too long.


def run(task: Task) -> None:
    """The candidates come from the knowledge that the map was built with."""
    stored = task.workspace.maps.load(str(task.map_id))
    every = stored.data.documents
    sample = replace(every, documents=every.documents[:: 1 + (len(every) - 1) // MOST_DOCUMENTS or 1])
    with one_thread(), maps.opened(task.offer.knowledge_named(stored.origin["building"]["knowledge"])) as source:
        draft = Draft.of(sample, Preferences(), knowledge=source)
    if draft.graph is None:
        raise InputError("These documents have no candidate topics to choose from. Add more documents first.")
    names = [naming.spelled(candidate.name, draft.terms)[0] for candidate in draft.candidates]
    graph = classrooms.packed(draft.graph)
    with task.finishing():
        task.workspace.lessons.open(stored.id, [names, draft.corpus.ids], graph)
