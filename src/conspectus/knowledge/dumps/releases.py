"""Finding the newest whole dump of a wiki on Wikimedia's server or a mirror of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from conspectus.errors import InputError, ServiceError
from conspectus.knowledge.dumps.inputs import USED_TABLES
from conspectus.net import Client, StatusError

WIKIMEDIA = "https://dumps.wikimedia.org"
MONTHS_BACK = 4
CHECKSUM = re.compile(r"(?m)^([0-9a-f]{40}|[0-9a-f]{64}) [ *]?(?:\./)?(\w[\w.-]*(?:/\w[\w.-]*)*)\r?$")


@dataclass(frozen=True)
class RemoteFile:
    """A file of a dump, with its SHA-1 or SHA-256."""

    address: str
    checksum: str
    size: int

    @property
    def name(self) -> str:
        """The name without any folder."""
        return self.address.rpartition("/")[2]


@dataclass(frozen=True)
class Release:
    """The files of one wiki's dump of one day."""

    wiki: str
    day: str
    files: list[RemoteFile]


def wiki_name(given: str) -> str:
    """Return the name under which a wiki is dumped: "dewiki" for "de"."""
    name = given.strip().lower().replace("-", "_")
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
        raise InputError(f"{given!r} is not the name of a wiki. Give one such as simplewiki, enwiki or dewiki.")
    return name if "wik" in name else f"{name}wiki"


def find_release(wiki: str, mirror: str) -> Release:
    """Return the newest export, new or else classic, with the SQL tables of that day if all of them are there."""
    for day in _first_days():
        stamp = day.replace("-", "")
        new = _listed(f"{mirror}/other/mediawiki_content_current/{wiki}/{day}/xml/bzip2", "SHA256SUMS")
        classic = _listed(f"{mirror}/{wiki}/{stamp}", f"{wiki}-{stamp}-sha1sums.txt")
        pages = (
            _ending(new, ".xml.bz2")
            or _ending(classic, "-pages-articles-multistream.xml.bz2")
            or _ending(classic, "-pages-articles.xml.bz2")
        )
        if pages:
            tables = _ending(classic, *(f"-{table}.sql.gz" for table in USED_TABLES))
            files = pages | (tables if len(tables) == len(USED_TABLES) else {})
            return Release(wiki, day, [RemoteFile(address, sum_, _size(address)) for address, sum_ in files.items()])
    raise ServiceError(
        f"{mirror} has no dump of {wiki} from the last {MONTHS_BACK} months. Check the name, such as simplewiki."
    )


def ranged(first: int, last: int) -> Client:
    """Return a client that asks for these bytes of a file."""
    return Client(
        delay=0.0, timeout=600.0, backoff=5.0, headers={"Range": f"bytes={first}-{last}", "Accept-Encoding": "identity"}
    )


def _first_days() -> Iterator[str]:
    today = datetime.now(UTC)
    for back in range(MONTHS_BACK):
        year, month = divmod(today.year * 12 + today.month - 1 - back, 12)
        yield f"{year}-{month + 1:02}-01"


def _listed(folder: str, name: str) -> dict[str, str]:
    """Return the checksums in a list by the files' addresses; a list that is not there has none."""
    try:
        with Client(delay=0.0, backoff=5.0) as client:
            text = client.get(f"{folder}/{name}").content.decode(errors="replace")
    except StatusError as error:
        if error.reply.status != 404:
            raise
        return {}
    return {f"{folder}/{path}": checksum for checksum, path in CHECKSUM.findall(text)}


def _ending(files: dict[str, str], *endings: str) -> dict[str, str]:
    return {address: checksum for address, checksum in files.items() if address.endswith(endings)}


def _size(address: str) -> int:
    with ranged(0, 0) as client:
        reply = client.get(address)
    total = reply.headers.get("content-range", "").rpartition("/")[2]
    return int(total) if total.isdecimal() else len(reply.content)
