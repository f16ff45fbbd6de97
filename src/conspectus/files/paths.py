"""Where files are."""

import os
from pathlib import Path
from urllib.parse import quote

PathLike = str | os.PathLike[str]


def real(path: PathLike) -> Path:
    """Return the one name of a path, whatever links lead to it and whether or not it exists."""
    return Path(os.path.realpath(path))


def cache_folder(name: str) -> Path:
    """Return where a part keeps what it can do without."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("CONSPECTUS_CACHE") or user_cache_path("conspectus", False)) / name


def sqlite_uri(path: Path) -> str:
    """Return a file's address for SQLite, which refuses what `Path.as_uri` gives for a Windows network drive."""
    return "file:" + quote(os.fsencode(path.resolve()), safe="")
