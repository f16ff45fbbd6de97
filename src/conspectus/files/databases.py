"""Why an SQLite file cannot be used, in plain words."""

import sqlite3

BUSY = "another program is using it"
CAUSES = {
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_LOCKED: BUSY,
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "you may not write to it",
    sqlite3.SQLITE_PERM: "you may not write to it",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened",
    sqlite3.SQLITE_IOERR: "the disk cannot be read or written",
    sqlite3.SQLITE_NOTADB: "it is not a database",
    sqlite3.SQLITE_TOOBIG: "something is too large to be kept in it",
}
PRIMARY_CODE = 0xFF


def cause_of(error: sqlite3.Error | OSError) -> str:
    """Return the cause as a clause about the file."""
    if isinstance(error, OSError):
        return (error.strerror or "it cannot be opened").lower()
    return CAUSES.get(getattr(error, "sqlite_errorcode", 0) & PRIMARY_CODE, "it is damaged")
