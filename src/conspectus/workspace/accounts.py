"""What each job had to tell of a map. An account belongs to the revision that the job left, and is undone with it."""

from conspectus.workspace.database import Database, Row, new_id, now


class Accounts:
    """An account has `notes`, each a `text` of the `kind` info or warning. Its `report` is long, and kept apart."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, map_id: str, content: Row, report: str) -> None:
        """Keep an account with the map as it is now."""
        insert = "INSERT INTO accounts SELECT ?, id, head, ?, ?, ? FROM maps WHERE id = ?"
        self.database.rows(insert, new_id(), now(), content, report, map_id)

    def of(self, map_id: str) -> list[Row]:
        """Return a map's accounts, the oldest first. A note `is_past` if a later account has its `step` in `steps`."""
        query = """SELECT accounts.id, time, content FROM accounts JOIN maps ON maps.id = map
                   WHERE map = ? AND revision <= head ORDER BY time"""
        accounts, later = [row.pop("content") | row for row in self.database.rows(query, map_id)], set[str]()
        for account in reversed(accounts):
            account["notes"] = [note | {"is_past": note.get("step") in later} for note in account["notes"]]
            later.update(account.get("steps", ()))
        return accounts

    def report(self, map_id: str, id_: str) -> str:
        """Return an account's report."""
        query = "SELECT report FROM accounts WHERE map = ? AND id = ? AND report != ''"
        return str(self.database.one("report", query, map_id, id_)["report"])

    def forget_from(self, map_id: str, revision: int) -> None:
        """Delete the accounts of revisions that were undone, and are now replaced."""
        self.database.rows("DELETE FROM accounts WHERE map = ? AND revision >= ?", map_id, revision)


def warnings_in(accounts: list[Row]) -> list[str]:
    """Return the warnings in a map's accounts that still hold, each once."""
    notes = (note for account in accounts for note in account["notes"] if not note["is_past"])
    return list(dict.fromkeys(note["text"] for note in notes if note["kind"] == "warning"))
