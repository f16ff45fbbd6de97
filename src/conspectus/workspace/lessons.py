"""What teaching keeps: a classroom for each map, and for the whole workspace the advice heard and the selector."""

from collections.abc import Iterable
from typing import Any

from conspectus.workspace.database import Database, Row, new_id
from conspectus.workspace.errors import ConflictError

OUTDATED = "The map's documents have changed since this lesson began. Resume it to go on with those that it has now."


class Lessons:
    """A classroom's `version` rises with every change to its `choices`, as a map's does."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def open(self, map_id: str, collection: str, candidates: list[Any], graph: bytes, choices: list[Row]) -> None:
        """Give a map a new classroom, made of one of its collections."""
        versions = self.database.rows("SELECT version FROM classrooms WHERE map = ?", map_id)
        values = (map_id, new_id(), versions[0]["version"] + 1 if versions else 1, choices, candidates, graph)
        self.database.rows("INSERT OR REPLACE INTO classrooms VALUES (?, ?, ?, ?, ?, ?, ?)", *values, collection)

    def standing(self, map_id: str, version: int | None = None) -> Row:
        """Return the `id`, `version` and `choices` of a map's classroom.

        It must be of the documents that the map has now, and at any given `version`.
        """
        query = """SELECT classrooms.id, classrooms.version, choices,
                   classrooms.collection = revisions.collection AS is_current
                   FROM classrooms JOIN maps ON maps.id = classrooms.map
                   JOIN revisions ON revisions.map = maps.id AND number = head WHERE maps.id = ?"""
        if not (row := self.database.one("lesson", query, map_id)).pop("is_current"):
            raise ConflictError(OUTDATED)
        if version not in (None, row["version"]):
            raise ConflictError("This lesson went on elsewhere, so your choice was not taken. Look again, and choose.")
        return row

    def choices(self, map_id: str | None) -> list[Row]:
        """Return the choices in a map's lesson, whichever documents they were made for."""
        rows = self.database.rows("SELECT choices FROM classrooms WHERE map = ?", map_id)
        return rows[0]["choices"] if rows else []

    def material(self, classroom: str) -> Row:
        """Return a classroom's `candidates`, as JSON, and its `graph`."""
        return self.database.one("lesson", "SELECT candidates, graph FROM classrooms WHERE id = ?", classroom)

    def advance(self, map_id: str, version: int, choices: list[Row]) -> None:
        """Note where the teacher now stands, unless the lesson has changed since `version`."""
        with self.database.writing():
            self.standing(map_id, version)
            self.database.rows(
                "UPDATE classrooms SET version = version + 1, choices = ? WHERE map = ?", choices, map_id
            )

    def selector(self) -> Row | None:
        """Return the selector's state, or None if it was taught nothing."""
        rows = self.database.rows("SELECT state FROM selector")
        return rows[0]["state"] if rows else None

    def advice(self, most: int) -> list[bytes]:
        """Return the latest advice of full weight, and as much of the rest as there is room for, the oldest first."""
        kept = "SELECT rowid FROM advice ORDER BY weight >= 1 DESC, rowid DESC LIMIT ?"
        rows = self.database.rows(f"SELECT content FROM advice WHERE rowid IN ({kept}) ORDER BY rowid", most)
        return [row["content"] for row in rows]

    def hear(self, choice: str, advice: Iterable[tuple[float, bytes]]) -> None:
        """Keep the advice that a choice gave, each piece with its weight."""
        for weight, content in advice:
            self.database.rows("INSERT INTO advice VALUES (?, ?, ?)", weight, content, choice)

    def unhear(self, choice: str) -> None:
        """Delete the advice that a choice gave."""
        self.database.rows("DELETE FROM advice WHERE choice = ?", choice)

    def fit(self, state: Row | None) -> None:
        """Keep the selector that was fitted to the advice, or none."""
        self.database.rows("DELETE FROM selector")
        if state:
            self.database.rows("INSERT INTO selector VALUES (1, ?)", state)

    def forget(self) -> None:
        """Forget all that was taught, and start every classroom over."""
        with self.database.writing():
            self.fit(None)
            self.database.rows("DELETE FROM advice")
            self.database.rows("UPDATE classrooms SET version = version + 1, choices = '[]'")
