"""What each job had to tell of a map. An account belongs to the revision that the job left, and is undone with it."""

from conspectus.workspace.database import Database, Row, new_id, now

CURRENT = "accounts JOIN maps ON maps.id = map AND revision <= head"


class Accounts:
    """An account has `notes`, each a `text` of the `kind` info or warning. Its `report` is long, and kept apart."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, map_id: str, content: Row, report: str) -> None:
        """Keep an account with the map as it is now."""
        insert = "INSERT INTO accounts SELECT ?, id, head, ?, ?, ? FROM maps WHERE id = ?"
        self.database.rows(insert, new_id(), now(), content, report, map_id)

    def of(self, map_id: str) -> list[Row]:
        """Return a map's accounts, the oldest first."""
        query = f"SELECT accounts.id, time, content FROM {CURRENT} WHERE map = ? ORDER BY time"
        return [row.pop("content") | row for row in self.database.rows(query, map_id)]

    def warnings(self, map_id: str) -> list[str]:
        """Return the warnings in a map's accounts, each once."""
        query = f"""SELECT json_extract(value, '$.text') AS text FROM {CURRENT}, json_each(content, '$.notes')
                    WHERE map = ? AND json_extract(value, '$.kind') = 'warning' ORDER BY time, key"""
        return list(dict.fromkeys(row["text"] for row in self.database.rows(query, map_id)))

    def report(self, map_id: str, id_: str) -> str:
        """Return an account's report."""
        query = "SELECT report FROM accounts WHERE map = ? AND id = ? AND report != ''"
        return str(self.database.one("report", query, map_id, id_)["report"])

    def forget_from(self, map_id: str, revision: int) -> None:
        """Delete the accounts of revisions that were undone, and are now replaced."""
        self.database.rows("DELETE FROM accounts WHERE map = ? AND revision >= ?", map_id, revision)
