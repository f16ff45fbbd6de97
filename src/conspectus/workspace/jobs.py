"""Jobs: what was asked, with the uploaded files, and how it ended. One that fails can be tried again."""

from collections.abc import Iterable
from typing import Any

from conspectus.workspace.database import Database, Row, new_id, now
from conspectus.workspace.errors import ConflictError

ACTIVE = ("waiting", "running")
STOPPED = ("failed", "cancelled", "interrupted")
DONE_KEPT = 50


class Jobs:
    """A job goes from waiting to running, and then to done or one of STOPPED."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, kind: str, title: str, request: Row, map_id: str | None, uploads: Iterable[tuple[str, bytes]]) -> str:
        """Add a waiting job, and return its id."""
        with self.database.writing():
            self._check_free(map_id)
            insert = "INSERT INTO jobs VALUES (?, ?, ?, ?, 'waiting', ?, ?, '{}')"
            self.database.rows(insert, id_ := new_id(), kind, title, map_id, now(), request)
            for name, content in uploads:
                self.database.rows("INSERT INTO uploads VALUES (?, ?, ?)", id_, name, content)
        return id_

    def get(self, id_: str) -> Row:
        """Return a job."""
        return self.database.one("job", "SELECT * FROM jobs WHERE id = ?", id_)

    def unfinished(self) -> list[Row]:
        """Return the jobs that are not done, the newest first."""
        return self.database.rows("SELECT * FROM jobs WHERE state != 'done' ORDER BY started DESC")

    def uploads(self, id_: str) -> list[Row]:
        """Return the `name` and `content` of a job's files."""
        return self.database.rows("SELECT name, content FROM uploads WHERE job = ? ORDER BY rowid", id_)

    def files(self, id_: str) -> list[Row]:
        """Return the `name` and `size` of a job's files."""
        return self.database.rows("SELECT name, length(content) AS size FROM uploads WHERE job = ? ORDER BY rowid", id_)

    def move(self, id_: str, before: tuple[str, ...], state: str, **outcome: Any) -> bool:
        """Give a job a new state if it is in one of those `before`, and tell whether it was."""
        with self.database.writing():
            found = self.database.rows("SELECT state, map FROM jobs WHERE id = ?", id_)
            if not found or found[0]["state"] not in before:
                return False
            if state == "waiting":
                self._check_free(found[0]["map"])
            self.database.rows("UPDATE jobs SET state = ?, outcome = ? WHERE id = ?", state, outcome, id_)
            if state == "done":
                self._tidy(id_)
        return True

    def delete(self, id_: str) -> None:
        """Forget a job."""
        self.database.one("job", "DELETE FROM jobs WHERE id = ? RETURNING id", id_)

    def _tidy(self, done: str) -> None:
        self.database.rows("DELETE FROM uploads WHERE job = ?", done)
        older = "SELECT id FROM jobs WHERE state = 'done' AND id != ? ORDER BY started DESC LIMIT -1 OFFSET ?"
        self.database.rows(f"DELETE FROM jobs WHERE id IN ({older})", done, DONE_KEPT)

    def _check_free(self, map_id: str | None) -> None:
        if map_id is not None:
            self.database.one("map", "SELECT 1 FROM maps WHERE id = ?", map_id)
            if busy := self.database.rows("SELECT title FROM jobs WHERE map = ? AND state IN (?, ?)", map_id, *ACTIVE):
                raise ConflictError(f"This map has a job under way: {busy[0]['title']}. Wait for it, or cancel it.")
