"""Getting documents, and making a new map of them."""

from dataclasses import replace

from conspectus.api.web import starts
from conspectus.api.web.task import Task
from conspectus.topics import MapData


def run(task: Task) -> None:
    """A saved map among the uploads is taken as it is."""
    found, start = starts.gather(task)
    data = found if isinstance(found, MapData) else task.build(found, task.building())
    with task.finishing() as result:
        origin = {"start": start, "building": task.building()}
        result["map"] = task.workspace.maps.create(replace(data, title=data.title or "Untitled map"), origin)
