"""The user's files: `permission` decides which may be written, `writing` does it, and `provenance` knows our own."""

from conspectus.files.paths import PathLike, cache_folder, sqlite_uri
from conspectus.files.permission import Plan, check_writable, same_file, why_no_input
from conspectus.files.writing import Seen, write

__all__ = [
    "PathLike",
    "Plan",
    "Seen",
    "cache_folder",
    "check_writable",
    "same_file",
    "sqlite_uri",
    "why_no_input",
    "write",
]
