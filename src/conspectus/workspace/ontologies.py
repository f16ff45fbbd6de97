"""Ontologies that are being taught: the answers, and the question and the files that follow from them."""

from collections.abc import Mapping

from conspectus.workspace.database import Database, Row, new_id, now
from conspectus.workspace.errors import ConflictError, MissingError


class Ontologies:
    """`version` rises with every answer, which also clears `asking`, `built` and the files until they are made anew."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def create(self, root: str, knowledge: str, strategy: str, asking: Row) -> str:
        """Add an ontology with its first question, and return its id."""
        insert = "INSERT INTO ontologies VALUES (?, ?, ?, ?, 1, ?, '{}', ?, NULL)"
        self.database.rows(insert, id_ := new_id(), root, knowledge, strategy, now(), asking)
        return id_

    def listed(self) -> list[Row]:
        """Return every ontology, the last changed first."""
        return self.database.rows("SELECT * FROM ontologies ORDER BY changed DESC")

    def get(self, id_: str) -> Row:
        """Return an ontology."""
        return self.database.one("ontology", "SELECT * FROM ontologies WHERE id = ?", id_)

    def answer(self, id_: str, version: int, category: str, answer: bool | None) -> None:
        """Keep an answer, unless another came since `version`."""
        with self.database.writing():
            if (row := self.get(id_))["version"] != version:
                raise ConflictError("This ontology was taught elsewhere, so your answer was not taken. Look again.")
            changes = "version = version + 1, changed = ?, answers = ?, asking = NULL, built = NULL"
            answers = row["answers"] | {category: answer}
            self.database.rows(f"UPDATE ontologies SET {changes} WHERE id = ?", now(), answers, id_)
            self.database.rows("DELETE FROM ontology_files WHERE ontology = ?", id_)

    def ask(self, id_: str, version: int, asking: Row) -> None:
        """Keep what is to be asked after the answers of `version`, if those are still the latest."""
        self.database.rows("UPDATE ontologies SET asking = ? WHERE id = ? AND version = ?", asking, id_, version)

    def deliver(self, id_: str, version: int, built: Row, files: Mapping[str, bytes]) -> None:
        """Keep the facts and the files of the ontology after the answers of `version`, if those are the latest."""
        with self.database.writing():
            if self.get(id_)["version"] == version:
                self.database.rows("UPDATE ontologies SET built = ? WHERE id = ?", built, id_)
                for format_, content in files.items():
                    self.database.rows("INSERT OR REPLACE INTO ontology_files VALUES (?, ?, ?)", id_, format_, content)

    def file(self, id_: str, format_: str) -> bytes:
        """Return the content of one of the files."""
        query = "SELECT content FROM ontology_files WHERE ontology = ? AND format = ?"
        if not (rows := self.database.rows(query, id_, format_)):
            raise MissingError("This ontology has not been built since its last answer. Build it first.")
        return bytes(rows[0]["content"])

    def delete(self, id_: str) -> None:
        """Delete an ontology with its answers."""
        self.database.one("ontology", "DELETE FROM ontologies WHERE id = ? RETURNING id", id_)
