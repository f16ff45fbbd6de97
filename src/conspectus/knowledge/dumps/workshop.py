"""The folder in which a pack is built. Each step is one transaction, so a killed build goes on where it stopped."""

import json
import logging
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from conspectus.errors import InputError, OutputError
from conspectus.files.databases import cause_of
from conspectus.knowledge.dumps.digest import COLUMNS
from conspectus.knowledge.packs import schema

logger = logging.getLogger(__name__)

ROWS_AT_ONCE = 500  # Twice as quick as a statement for each.
OWN_FILES = ("pack.sqlite*", "staging.sqlite*", "keys.npy", "sieve.npy")
SETTINGS = """
PRAGMA main.page_size = 8192; PRAGMA staging.page_size = 32768;
PRAGMA main.cache_size = -200000; PRAGMA staging.cache_size = -200000;
PRAGMA main.secure_delete = OFF; PRAGMA staging.secure_delete = OFF;
PRAGMA main.synchronous = NORMAL; PRAGMA staging.synchronous = NORMAL;
PRAGMA locking_mode = EXCLUSIVE;
"""
STAGING = """
CREATE TABLE staging.steps(name TEXT PRIMARY KEY);
CREATE TABLE staging.pages(n INTEGER UNIQUE, page_id INTEGER, kind, title_key INTEGER, target INTEGER, outlinks);
CREATE TABLE staging.links(source INTEGER, key INTEGER, target INTEGER, target_key INTEGER, lower);
CREATE TABLE staging.names(source INTEGER, key INTEGER, target INTEGER, named, alias);
CREATE TABLE staging.memberships(child INTEGER, parent INTEGER);
CREATE TABLE staging.category_names(n INTEGER PRIMARY KEY, id, name, title_key INTEGER);
CREATE TABLE staging.hidden(n INTEGER PRIMARY KEY);
CREATE TABLE staging.words(stored BLOB)
"""


class Workshop:
    """The unfinished pack, with the staging tables attached to it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.database = sqlite3.connect(folder / "pack.sqlite", isolation_level=None, timeout=1)
        self.database.execute("ATTACH ? AS staging", [str(folder / "staging.sqlite")])
        self.database.executescript(SETTINGS + "BEGIN EXCLUSIVE; COMMIT;")
        self.sort_in(str(folder))  # The sorts of a large wiki would overflow /tmp.

    def sort_in(self, folder: str) -> None:
        """Say where SQLite keeps its temporary files. This holds for the whole process."""
        self.database.execute("PRAGMA temp_store_directory = '{}'".format(folder.replace("'", "''")))

    def is_done(self, step: str) -> bool:
        """Tell whether this or an earlier run has finished a step."""
        begun = self.database.execute("SELECT 1 FROM staging.sqlite_master").fetchone()
        return bool(begun and self.database.execute("SELECT 1 FROM steps WHERE name = ?", [step]).fetchone())

    @contextmanager
    def step(self, name: str) -> Iterator[sqlite3.Connection]:
        """Keep all that the block writes, or none of it."""
        with self.database:
            self.database.execute("BEGIN")
            yield self.database
            self.database.execute("INSERT INTO steps VALUES(?)", [name])

    def insert(self, table: str, rows: Sequence[Sequence[Any]]) -> None:
        """Add rows that have the columns of `digest.COLUMNS`."""
        columns = COLUMNS[table].replace("#", "").split()
        statement = f"INSERT OR IGNORE INTO {table}({','.join(columns)}) VALUES "
        marks = f"({','.join('?' * len(columns))})"
        for start in range(0, len(rows), ROWS_AT_ONCE):
            some = rows[start : start + ROWS_AT_ONCE]
            self.database.execute(statement + ",".join([marks] * len(some)), list(chain.from_iterable(some)))

    def close(self) -> None:
        """Let go of the files."""
        self.sort_in("")
        self.database.close()


@contextmanager
def workshop(output: Path, inputs: Sequence[Path], language: str) -> Iterator[Workshop]:
    """Give the workshop of a pack, and put the pack in place if the block ends well."""
    folder = output.with_name(output.name + ".building")
    files = [(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in inputs]
    try:
        shop = _open(folder, json.dumps([schema.FORMAT, language, files]))
        try:
            yield shop
        finally:
            shop.close()
        shutil.move(folder / "pack.sqlite", output)
    except InputError:  # The files must change, and then the work so far is of no use.
        _discard(folder)
        raise
    except (sqlite3.DatabaseError, OSError) as error:
        cause = cause_of(error)
        remedy = "Make room" if "full" in cause or "space" in cause else "If no other build is using it, delete it"
        raise OutputError(f"Cannot build in {folder}: {cause}. {remedy}, and run the command again.") from error
    _discard(folder)


def _discard(folder: Path) -> None:
    """Delete what a build put in its folder, and the folder if nothing else is in it."""
    for pattern in OWN_FILES:
        for path in folder.glob(pattern):
            path.unlink()
    if not any(folder.iterdir()):
        folder.rmdir()


def _open(folder: Path, job: str) -> Workshop:
    folder.mkdir(exist_ok=True)
    whole = (folder / "pack.sqlite").exists()
    shop = Workshop(folder)
    if whole and shop.is_done(job):
        logger.info("Going on with the build that was stopped, in %s.", folder)
        return shop
    shop.close()
    _discard(folder)
    folder.mkdir(exist_ok=True)
    shop = Workshop(folder)
    with shop.step(job) as database:
        schema.execute(database, schema.TABLES + STAGING)
    return shop
