"""Replies kept on disk, so that a repeated or resumed job asks for nothing twice."""

import gzip
import hashlib
import json
import logging
import time
import zlib
from contextlib import suppress
from pathlib import Path

from conspectus import files
from conspectus.errors import OutputError
from conspectus.net.replies import Reply

logger = logging.getLogger(__name__)

FORMAT = 1
SUFFIX = ".reply"
DAY = 24 * 60 * 60
KEPT_HEADERS = {"content-type", "content-language", "x-robots-tag"}  # Others may hold cookies.


class Cache:
    """A named folder of replies, each good for `max_age` seconds. With `refresh` it is written but not read.

    An entry is gzip of one line of JSON and then the body. A cache never fails a job: a damaged entry is a miss.
    """

    def __init__(self, name: str, *, max_age: float = DAY, refresh: bool = False) -> None:
        self.folder = files.cache_folder(name)
        self.max_age = max_age
        self.refresh = refresh
        self._writable = True

    def get(self, url: str) -> Reply | None:
        """Return the reply kept for the address, if there is one that is fresh and whole."""
        path = self._path(url)
        with suppress(OSError, EOFError, zlib.error, ValueError, LookupError, TypeError):
            if not self.refresh and self._is_fresh(path):
                line, _, content = gzip.decompress(path.read_bytes()).partition(b"\n")
                head = json.loads(line)
                if head["format"] == FORMAT:
                    return Reply(head["url"], head["status"], head["headers"], content, cached=True)
        return None

    def put(self, url: str, reply: Reply) -> None:
        """Keep the reply for the address."""
        if not self._writable:
            return
        headers = {name: value for name, value in reply.headers.items() if name in KEPT_HEADERS}
        head = json.dumps({"format": FORMAT, "url": reply.url, "status": reply.status, "headers": headers})
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            files.write(self._path(url), gzip.compress(head.encode() + b"\n" + reply.content, compresslevel=1))
        except (OSError, OutputError):
            self._writable = False
            logger.warning("Cannot keep replies in %s. Set CONSPECTUS_CACHE to a folder of yours.", self.folder)

    def sweep(self) -> None:
        """Delete the entries that have expired."""
        with suppress(OSError):
            for path in self.folder.glob(f"*{SUFFIX}"):
                if not self._is_fresh(path):
                    path.unlink(missing_ok=True)

    def _path(self, url: str) -> Path:
        return self.folder / (hashlib.sha256(url.encode()).hexdigest() + SUFFIX)

    def _is_fresh(self, path: Path) -> bool:
        return abs(time.time() - path.stat().st_mtime) < self.max_age
