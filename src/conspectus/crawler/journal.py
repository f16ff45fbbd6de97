"""The record on disk of a crawl's requests, from which it goes on after a stop."""

import hashlib
import json
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Self

from conspectus.crawler.fetching import Result
from conspectus.errors import OutputError
from conspectus.files import cache_folder, databases
from conspectus.net import Reply, cache

FORMAT = 1
KEPT_SECONDS = 7 * cache.DAY
HEADERS = ("content-type", "x-robots-tag", "location")
SETUP = """
    PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS results (url, example, failure, again, status, headers, content);
    CREATE INDEX IF NOT EXISTS by_url ON results (url);
    CREATE TABLE IF NOT EXISTS finished (time);
"""


class Journal:
    """An SQLite file in the cache, named after whatever makes a crawl the same one. Any thread may write to it.

    A crawl that had finished starts afresh, unless told to `resume`; any other goes on, unless told to `refresh`.
    """

    def __init__(self, identity: Any, *, resume: bool = False, refresh: bool = False) -> None:
        name = hashlib.sha256(json.dumps([FORMAT, identity]).encode()).hexdigest()[:32]
        self.path = cache_folder("crawls") / f"{name}.sqlite"
        self._resume, self._refresh, self._lock = resume, refresh, threading.Lock()

    def __enter__(self) -> Self:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._sweep()
            self._database = sqlite3.connect(self.path, timeout=0, isolation_level=None, check_same_thread=False)
            self._database.executescript(SETUP)
        except (OSError, sqlite3.Error) as error:
            raise self._explained(error) from None
        if self._refresh or (self._run("SELECT * FROM finished") and not self._resume):
            self._run("DELETE FROM results")
        self._run("DELETE FROM finished")
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._database.close()

    def add(self, result: Result, *, example: str | None = None) -> None:
        """Record what came of a request, or of fetching an `example` through any redirects."""
        reply = result.reply or Reply(result.url, 0, {}, b"")
        headers = json.dumps({name: reply.headers[name] for name in HEADERS if name in reply.headers})
        row = (result.url, example, result.failure, result.again, reply.status, headers)
        self._run("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", *row, zlib.compress(reply.content, 1))

    def get(self, url: str) -> Result | None:
        """Return the record of the page at an address."""
        rows = self._run("SELECT * FROM results WHERE url = ? AND status / 100 = 2 LIMIT 1", url)
        return _result(*rows[0]) if rows else None

    def example(self, url: str) -> Result | None:
        """Return the page that an example's address led to, if that is recorded."""
        rows = self._run("SELECT * FROM results WHERE example = ?", url)
        return _result(*rows[0]) if rows else None

    def replay(self) -> Iterator[tuple[Result, bool]]:
        """Yield the records in order, each with whether it is an example's."""
        for number, is_example in self._run("SELECT rowid, example FROM results ORDER BY rowid"):
            yield _result(*self._run("SELECT * FROM results WHERE rowid = ?", number)[0]), bool(is_example)

    def finish(self) -> None:
        """Record that the crawl has come to its end."""
        self._run("INSERT INTO finished VALUES (?)", time.time())

    def _run(self, statement: str, *values: Any) -> list[Any]:
        try:
            with self._lock:
                return self._database.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise self._explained(error) from None

    def _explained(self, error: sqlite3.Error | OSError) -> OutputError:
        if (cause := databases.cause_of(error)) == databases.BUSY:
            return OutputError("The same crawl is already running. Wait for it, or stop it.")
        way_out = "Delete that file, or set CONSPECTUS_CACHE to a folder of yours that has room."
        return OutputError(f"Cannot keep the crawl's journal in {self.path}: {cause}. {way_out}")

    def _sweep(self) -> None:
        for path in self.path.parent.glob("*.sqlite"):
            with suppress(OSError):
                parts = list(path.parent.glob(f"{path.name}*"))
                if all(time.time() - part.stat().st_mtime > KEPT_SECONDS for part in parts):
                    for part in parts:
                        part.unlink()


def _result(url: str, _: str | None, failure: str, again: int, status: int, headers: str, content: bytes) -> Result:
    reply = Reply(url, status, json.loads(headers), zlib.decompress(content)) if status else None
    return Result(url, reply, failure, bool(again))
