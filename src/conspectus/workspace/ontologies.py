"""Ontologies that are being taught: the answers, and the question and the files that follow from them."""

import json
from collections.abc import Mapping

from conspectus.workspace.database import Database, Row, new_id, now
from conspectus.workspace.errors import ConflictError, MissingError

LEFT_OUT = "left-out"  # Kept among the files, since the list is long and seldom read.


class Ontologies:
    """`version` rises with every answer, which clears `asking`. The files stay until new ones replace them.

    Once the answers have changed, `built` holds the `answers` from which the files were made.
    """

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
            row = self.at(id_, version)
            self._change(row, row["answers"] | {category: answer})

    def withdraw(self, id_: str, version: int, category: str) -> None:
        """Forget an answer as if it had not been given, unless another came since `version`."""
        with self.database.writing():
            row = self.at(id_, version)
            self._change(row, {name: given for name, given in row["answers"].items() if name != category})

    def at(self, id_: str, version: int) -> Row:
        """Return an ontology, or raise ConflictError if it has had an answer since `version`."""
        if (row := self.get(id_))["version"] != version:
            raise ConflictError("This ontology was taught elsewhere, so your answer was not taken. Look again.")
        return row

    def ask(self, id_: str, version: int, asking: Row, left_out: list[Row]) -> None:
        """Keep what is to be asked and what is left out after the answers of `version`, if those are the latest."""
        with self.database.writing():
            if self.get(id_)["version"] == version:
                self.database.rows("UPDATE ontologies SET asking = ? WHERE id = ?", asking, id_)
                self._keep(id_, {LEFT_OUT: json.dumps(left_out).encode()})

    def deliver(self, id_: str, version: int, built: Row, files: Mapping[str, bytes]) -> None:
        """Keep the facts and the files of the ontology after the answers of `version`, if those are the latest."""
        with self.database.writing():
            if self.get(id_)["version"] == version:
                self.database.rows("UPDATE ontologies SET built = ? WHERE id = ?", built, id_)
                self._keep(id_, files)

    def formats(self, id_: str) -> set[str]:
        """Return the formats of the files that there are."""
        return {
            row["format"] for row in self.database.rows("SELECT format FROM ontology_files WHERE ontology = ?", id_)
        }

    def file(self, id_: str, format_: str) -> bytes:
        """Return the content of one of the files."""
        query = "SELECT content FROM ontology_files WHERE ontology = ? AND format = ?"
        if not (rows := self.database.rows(query, id_, format_)):
            raise MissingError("This file has not been made yet. Build the ontology first.")
        return bytes(rows[0]["content"])

    def left_out(self, id_: str) -> list[Row] | None:
        """Return the categories that were left out when a question was last found, or None if none were listed."""
        return json.loads(self.file(id_, LEFT_OUT)) if LEFT_OUT in self.formats(self.get(id_)["id"]) else None

    def delete(self, id_: str) -> None:
        """Delete an ontology with its answers."""
        self.database.one("ontology", "DELETE FROM ontologies WHERE id = ? RETURNING id", id_)

    def _change(self, row: Row, answers: Row) -> None:
        built = row["built"] and {"answers": row["answers"]} | row["built"]
        changes = "version = version + 1, changed = ?, answers = ?, asking = NULL, built = ?"
        self.database.rows(f"UPDATE ontologies SET {changes} WHERE id = ?", now(), answers, built, row["id"])

    def _keep(self, id_: str, files: Mapping[str, bytes]) -> None:
        for format_, content in files.items():
            self.database.rows("INSERT OR REPLACE INTO ontology_files VALUES (?, ?, ?)", id_, format_, content)
