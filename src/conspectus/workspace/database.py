"""Opening the file, and transactions. A transaction that has ended is on the disk, whatever then kills the process."""

import json
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from conspectus.export.page.search import folded
from conspectus.files import PathLike, databases, sqlite_uri
from conspectus.workspace import schema
from conspectus.workspace.errors import MissingError, WorkspaceError

BUSY_SECONDS = 60
Row = dict[str, Any]

sqlite3.register_converter("JSON", json.loads)


class Database:
    """Each thread has its own connection. Columns of the type JSON take and give lists and dicts."""

    def __init__(self, path: PathLike) -> None:
        self.path, self._local = Path(path).expanduser().resolve(), threading.local()
        if not self.path.parent.is_dir() or self.path.is_dir():
            raise WorkspaceError(f"Cannot keep a workspace at {path}. Name a file in a folder that exists.")
        with self._explained():
            if self._format() < len(schema.MIGRATIONS):
                self._migrate()

    def rows(self, sql: str, *values: Any) -> list[Row]:
        """Run a statement, and return its rows."""
        with self._explained():
            return [dict(row) for row in self._connection().execute(sql, [*map(_plain, values)])]

    def one(self, what: str, sql: str, *values: Any) -> Row:
        """Return a statement's first row, or raise MissingError about `what`."""
        if not (rows := self.rows(sql, *values)):
            raise MissingError(f"There is no such {what} in this workspace. It may have been deleted.")
        return rows[0]

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Make the block one transaction, or part of the one under way. No other writer runs meanwhile."""
        connection = self._connection()
        if connection.in_transaction:
            yield
            return
        with self._explained(), connection:
            connection.execute("BEGIN IMMEDIATE")
            yield

    def close(self) -> None:
        """Fold the journal into the file, so that the file alone is the whole workspace."""
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        vars(self._local).pop("connection").close()

    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "connection"):
            opened = sqlite3.connect(self.path, BUSY_SECONDS, sqlite3.PARSE_DECLTYPES, isolation_level=None)
            opened.row_factory = sqlite3.Row
            opened.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
            self._local.connection = opened
        connection: sqlite3.Connection = self._local.connection
        return connection

    def _format(self) -> int:
        """Return the file's format, 0 for a new one. It is only read here, so a refused file stays as it was."""
        if not self.path.exists():
            return 0
        with closing(sqlite3.connect(f"{sqlite_uri(self.path)}?mode=ro", BUSY_SECONDS, uri=True)) as connection:
            query = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
            owner, found, tables = connection.execute(query).fetchone()
        if tables and owner != schema.APPLICATION_ID:
            raise WorkspaceError(f"{self.path} is another program's database. Name another file with --workspace.")
        if found > len(schema.MIGRATIONS):
            raise WorkspaceError(
                f"{self.path} has format {found}, and this version of Conspectus reads up to {len(schema.MIGRATIONS)}. "
                "Upgrade Conspectus, or name another file with --workspace."
            )
        return int(found)

    def _migrate(self) -> None:
        self._connection().create_function("folded", 1, folded)
        with self.writing():
            for migration in schema.MIGRATIONS[self.rows("PRAGMA user_version")[0]["user_version"] :]:
                for statement in migration.split(";"):
                    self.rows(statement)
            self.rows(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            self.rows(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            remedy = "Check that it is a workspace, that you may write to it, and that the disk has room."
            raise WorkspaceError(f"Cannot use {self.path}: {databases.cause_of(error)}. {remedy}") from error


def _plain(value: Any) -> Any:
    """SQLite takes no half of a surrogate pair, which JSON can hold and some files do."""
    if isinstance(value, dict | list):
        return json.dumps(value)
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def new_id() -> str:
    """Return an id that is never given twice, so that an old address cannot lead to something else."""
    return secrets.token_hex(6)


def now() -> str:
    """Return the time as it is stored."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")
