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
        changed = sum(old != new for old, new in zip(before.documents, after.documents, strict=False))
        words = f"Added {counted(added, 'document')}" if added else f"Updated {counted(changed, 'document')}"
        return after if added or changed else before, words, origin

    task.change_map(add)
