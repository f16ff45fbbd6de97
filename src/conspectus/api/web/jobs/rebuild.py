"""Building a map anew, with its corrections."""

from conspectus.api.updating import rebuild_map
from conspectus.api.web.task import Task


def run(task: Task) -> None:
    """What the request does not choose stays as the map's recipe has it."""
    task.change_map(lambda saved, offered: (rebuild_map(saved, task.changes(), offered, task.build), "Rebuilt the map"))
