"""Reviews: the items to be rated, and their ratings."""

import hashlib
import json
from collections.abc import Iterable

from conspectus.workspace.database import Database, Row, new_id, now
from conspectus.workspace.errors import ConflictError

FACTS = """SELECT reviews.*, (SELECT count(*) FROM items WHERE review = id) AS items,
           (SELECT count(rating) FROM items WHERE review = id) AS rated FROM reviews"""


class Reviews:
    """An item's `version` stands for its rating, and is empty without one. A writer names the one that it saw."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def create(self, map_id: str, kind: str, sources: list[str], items: Iterable[Row]) -> str:
        """Add a review, and return its id."""
        with self.database.writing():
            self.database.rows(
                "INSERT INTO reviews VALUES (?, ?, ?, ?, ?)", id_ := new_id(), map_id, kind, now(), sources
            )
            for number, item in enumerate(items, 1):
                self.database.rows("INSERT INTO items VALUES (?, ?, NULL, ?)", id_, number, item)
        return id_

    def listed(self, map_id: str) -> list[Row]:
        """Return a map's reviews, the newest first."""
        return self.database.rows(f"{FACTS} WHERE map = ? ORDER BY started DESC", map_id)

    def get(self, id_: str) -> Row:
        """Return a review with its counts."""
        return self.database.one("review", f"{FACTS} WHERE id = ?", id_)

    def item(self, id_: str, number: int) -> Row:
        """Return one item."""
        return _versioned(self.database.one("item", "SELECT * FROM items WHERE review = ? AND number = ?", id_, number))

    def next_item(self, id_: str, after: int) -> Row | None:
        """Return the first unrated item after a number, or else the first of all."""
        query = "SELECT * FROM items WHERE review = ? AND rating IS NULL ORDER BY number <= ?, number LIMIT 1"
        return next(map(_versioned, self.database.rows(query, id_, after)), None)

    def items(self, id_: str) -> list[Row]:
        """Return all the items."""
        return list(map(_versioned, self.database.rows("SELECT * FROM items WHERE review = ? ORDER BY number", id_)))

    def rate(self, id_: str, number: int, rating: Row | None, version: str) -> None:
        """Keep an item's rating, or with None take it back."""
        with self.database.writing():
            if self.item(id_, number)["version"] not in (version, ""):
                raise ConflictError("This item was rated elsewhere meanwhile, and that rating stands.")
            self.database.rows("UPDATE items SET rating = ? WHERE review = ? AND number = ?", rating, id_, number)

    def delete(self, id_: str) -> None:
        """Delete a review with its ratings."""
        self.database.one("review", "DELETE FROM reviews WHERE id = ? RETURNING id", id_)


def _versioned(item: Row) -> Row:
    digest = hashlib.sha256(json.dumps(item["rating"]).encode()).hexdigest()[:16]
    return item | {"version": digest if item["rating"] else ""}
