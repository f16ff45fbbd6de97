"""Writing files so that a failed or interrupted run leaves the old ones whole."""

import os
import shutil
import uuid
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from conspectus.errors import OutputError

PathLike = str | os.PathLike[str]


def check_writable(path: PathLike) -> None:
    """Refuse a path that cannot take a file, so that a job fails before its work and not after."""
    target = Path(path)
    if target.is_dir():
        raise OutputError(f"Cannot write {path}: it is a folder. Give a file name.")
    if not target.parent.is_dir():
        raise OutputError(f"Cannot write {path}: the folder {target.parent} does not exist.")


def write(path: PathLike, content: bytes | Iterable[bytes]) -> None:
    """Put `content`, which may come in pieces, at `path` in one step."""
    check_writable(path)
    target = Path(path).resolve()
    draft = target.with_name(f".conspectus-{uuid.uuid4().hex}.tmp")
    try:
        if target.exists() and not target.is_file():  # A pipe or a device is written to, never replaced.
            _fill(target, content)
            return
        _fill(draft, content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OutputError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)


def sqlite_uri(path: Path) -> str:
    """Return a file's address for SQLite, which refuses what `Path.as_uri` gives for a Windows network drive."""
    return "file:" + quote(os.fsencode(path.resolve()), safe="")


def _fill(path: Path, content: bytes | Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines([content] if isinstance(content, bytes) else content)
