"""Reading a file that may be compressed, and saying so when it is cut off."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from conspectus.errors import InputError
from conspectus.files import PathLike

OPENERS: dict[bytes, Callable[[IO[bytes]], Any]] = {b"BZh": bz2.open, b"\x1f\x8b": gzip.open, b"\xfd7zXZ": lzma.open}


@contextmanager
def unpacked(path: PathLike) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """Give the file's content, and the file itself, whose position tells how far the reading is."""
    with read_errors(path), Path(path).open("rb") as raw:
        start = raw.peek(8)
        opener = next((opener for magic, opener in OPENERS.items() if start.startswith(magic)), None)
        yield (opener(raw) if opener else raw), raw


def opening(path: PathLike, size: int = 65536) -> bytes:
    """Return the first bytes of the file's content."""
    with unpacked(path) as (content, _):
        return content.read(size)


@contextmanager
def read_errors(path: PathLike) -> Iterator[None]:
    """Turn the ways in which reading fails into messages."""
    try:
        yield
    except (EOFError, zlib.error, lzma.LZMAError) as error:
        raise cut_off(path) from error
    except OSError as error:
        raise (InputError(f"Cannot read {path}: {error.strerror}.") if error.errno else cut_off(path)) from error


def cut_off(path: PathLike) -> InputError:
    """Return the error for a file that is not whole."""
    return InputError(f"{path} is cut off or damaged. Download it again, and compare its checksum.")
