"""Building a map anew, with its corrections."""

from functools import partial

from conspectus.api.updating import rebuild_map
from conspectus.api.web.task import Task


def run(task: Task) -> None:
    """Later updates use the settings of this build."""
    build, settings = partial(task.build, how=task.building()), {"building": task.building()}
    task.change_map(lambda before, origin: (rebuild_map(before, build), "Rebuilt the map", origin | settings))
