"""Documents from a search."""

from conspectus.api.searching import search
from conspectus.api.web.task import Task
from conspectus.documents import Collection


def gather(task: Task) -> Collection:
    """A search for an existing map is after what is new, so it uses no reply that was kept."""
    asked, is_update = task.request, task.map_id is not None
    return search(asked["query"], source=asked["source"], limit=asked["limit"], raw=asked["raw"], refresh=is_update)
