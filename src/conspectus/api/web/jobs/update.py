"""Getting documents, and adding them to a map."""

from functools import partial
from typing import Any

from conspectus.api.updating import update_map
from conspectus.api.web import starts
from conspectus.api.web.task import Task
from conspectus.export.wording import counted
from conspectus.topics import MapData


def run(task: Task) -> None:
    """New topics are sought with the knowledge that the map was built with."""
    found, _ = starts.gather(task)

    def add(before: MapData, origin: dict[str, Any]) -> tuple[MapData, str, dict[str, Any]]:
        after = update_map(before, found, partial(task.build, how=origin["building"] | {"taught": False}))
        added = len(after.documents) - len(before.documents)
        return after if added else before, f"Added {counted(added, 'document')}", origin

    task.change_map(add)
