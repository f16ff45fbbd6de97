"""What teaching keeps: a classroom for each map, and for the whole workspace the advice heard and the selector."""

from collections.abc import Iterable
from typing import Any

from conspectus.workspace.database import Database, Row, new_id
from conspectus.workspace.errors import ConflictError


class Lessons:
    """A classroom's `version` rises with every choice, as a map's does."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def open(self, map_id: str, candidates: list[Any], graph: bytes) -> None:
        """Give a map a new classroom."""
        versions = self.database.rows("SELECT version FROM classrooms WHERE map = ?", map_id)
        values = (map_id, new_id(), versions[0]["version"] + 1 if versions else 1, candidates, graph)
        self.database.rows("INSERT OR REPLACE INTO classrooms VALUES (?, ?, ?, '{}', ?, ?)", *values)

    def standing(self, map_id: str, version: int | None = None) -> Row:
        """Return the `id`, `version` and `progress` of a map's classroom, which must be at any given `version`."""
        row = self.database.one("lesson", "SELECT id, version, progress FROM classrooms WHERE map = ?", map_id)
        if version not in (None, row["version"]):
            raise ConflictError("This lesson went on elsewhere, so your choice was not taken. Look again, and choose.")
        return row

    def material(self, classroom: str) -> Row:
        """Return a classroom's `candidates`, as JSON, and its `graph`."""
        return self.database.one("lesson", "SELECT candidates, graph FROM classrooms WHERE id = ?", classroom)

    def advance(self, map_id: str, progress: Row) -> None:
        """Note where the teacher now stands."""
        self.database.rows("UPDATE classrooms SET version = version + 1, progress = ? WHERE map = ?", progress, map_id)

    def selector(self) -> Row | None:
        """Return the selector's state, or None if it was taught nothing."""
        rows = self.database.rows("SELECT state FROM selector")
        return rows[0]["state"] if rows else None

    def advice(self, most: int) -> list[bytes]:
        """Return the latest advice of full weight, and as much of the rest as there is room for, the oldest first."""
        kept = "SELECT rowid FROM advice ORDER BY weight >= 1 DESC, rowid DESC LIMIT ?"
        rows = self.database.rows(f"SELECT content FROM advice WHERE rowid IN ({kept}) ORDER BY rowid", most)
        return [row["content"] for row in rows]

    def learn(self, state: Row, advice: Iterable[tuple[float, bytes]]) -> None:
        """Keep more advice, each with its weight, and the selector that was fitted to it."""
        with self.database.writing():
            self.database.rows("INSERT OR REPLACE INTO selector VALUES (1, ?)", state)
            for weight, content in advice:
                self.database.rows("INSERT INTO advice VALUES (?, ?)", weight, content)

    def forget(self) -> None:
        """Forget all that was taught, and start every classroom over."""
        with self.database.writing():
            self.database.rows("DELETE FROM selector")
            self.database.rows("DELETE FROM advice")
            self.database.rows("UPDATE classrooms SET version = version + 1, progress = '{}'")
