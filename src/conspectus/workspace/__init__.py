"""The SQLite file in which the web app keeps everything. It stores plain data, and knows nothing of what that means."""

from conspectus.files import PathLike
from conspectus.workspace.database import Database
from conspectus.workspace.errors import ConflictError, MissingError, WorkspaceError
from conspectus.workspace.jobs import Jobs
from conspectus.workspace.lessons import Lessons
from conspectus.workspace.maps import Maps
from conspectus.workspace.ontologies import Ontologies
from conspectus.workspace.reviews import Reviews

__all__ = ["ConflictError", "MissingError", "Workspace", "WorkspaceError"]


class Workspace:
    """One file, open for any number of threads and processes. Within `writing()`, all changes are made or none."""

    def __init__(self, path: PathLike) -> None:
        self.database = Database(path)
        self.path, self.writing = self.database.path, self.database.writing
        self.maps, self.jobs = Maps(self.database), Jobs(self.database)
        self.lessons, self.reviews = Lessons(self.database), Reviews(self.database)
        self.collections, self.accounts = self.maps.collections, self.maps.accounts
        self.ontologies = Ontologies(self.database)
