"""Reading a file that may be compressed, and saying so when it is cut off."""

import bz2
import gzip
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from conspectus.errors import InputError
from conspectus.files import PathLike
from conspectus.readers.inputs import LITTER, OFFICE_MEMBERS, ZIP

OPENERS: dict[bytes, Callable[[IO[bytes]], Any]] = {b"BZh": bz2.open, b"\x1f\x8b": gzip.open, b"\xfd7zXZ": lzma.open}
RDF_SUFFIXES = {".ttl", ".rdf", ".xml", ".nt", ".n3", ".owl", ".skos"}


@contextmanager
def unpacked(path: PathLike) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """Give the file's content, and the file itself, whose position tells how far the reading is."""
    with _opened(path) as (streams, raw):
        if len(streams) > 1:
            raise InputError(f"{path} holds {len(streams)} files. Unpack it, and give those.")
        yield streams[0], raw


def contents(path: PathLike) -> Iterator[bytes]:
    """Yield the file's content, or that of each file of data in a zip archive."""
    with _opened(path) as (streams, _):
        yield from (stream.read() for stream in streams)


def opening(path: PathLike, size: int = 65536) -> bytes:
    """Return the first bytes of the file's content."""
    with _opened(path) as (streams, _):
        return streams[0].read(size)


@contextmanager
def _opened(path: PathLike) -> Iterator[tuple[list[IO[bytes]], IO[bytes]]]:
    with read_errors(path), Path(path).open("rb") as raw:
        streams = _members(raw, path) if raw.peek(4).startswith(ZIP) else [raw]
        yield [_decompressed(stream) for stream in streams], raw


def _members(raw: IO[bytes], path: PathLike) -> list[IO[bytes]]:
    """Return an archive's files, largest first, without the licence and the like that come with data."""
    archive = zipfile.ZipFile(raw)
    if OFFICE_MEMBERS.intersection(archive.namelist()):  # A workbook is a zip file too.
        raw.seek(0)
        return [raw]
    names = {member: PurePosixPath(member.filename) for member in archive.infolist() if not member.is_dir()}
    files = [member for member, name in names.items() if not name.name.startswith(LITTER)]
    data = [member for member in files if {*RDF_SUFFIXES, ".sql"} & set(map(str.lower, names[member].suffixes))]
    if not files:
        raise InputError(f"{path} is an empty archive. Download it again.")
    try:
        return [archive.open(member) for member in sorted(data or files, key=lambda member: -member.file_size)]
    except RuntimeError as error:
        raise InputError(f"{path} needs a password, or is packed in an unusual way. Unpack it first.") from error


def _decompressed(stream: Any) -> IO[bytes]:
    start = stream.peek(8)
    content: IO[bytes] = next((opener(stream) for magic, opener in OPENERS.items() if start.startswith(magic)), stream)
    return content


@contextmanager
def read_errors(path: PathLike) -> Iterator[None]:
    """Turn the ways in which reading fails into messages."""
    try:
        yield
    except (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
        raise cut_off(path) from error
    except OSError as error:
        raise (InputError(f"Cannot read {path}: {error.strerror}.") if error.errno else cut_off(path)) from error


def cut_off(path: PathLike) -> InputError:
    """Return the error for a file that is not whole."""
    return InputError(f"{path} is cut off or damaged. Download it again, and compare its checksum.")
