"""Writing files so that a failed or interrupted run leaves the old ones whole."""

import hashlib
import shutil
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from conspectus.errors import OutputError
from conspectus.files.paths import PathLike, real
from conspectus.files.permission import check_writable

LOCK_SECONDS = 30


class Seen:
    """A file as it was before it was read. What was made of it replaces it only if nobody else has meanwhile."""

    def __init__(self, path: PathLike) -> None:
        self.path = real(path)
        self._digest = _digest(self.path)

    def replace_by(self, draft: Path) -> None:
        """Put the draft in the file's place. The lock is a file beside it, so that it holds on a shared drive."""
        from filelock import SoftFileLock, Timeout

        lock, digest = self.path.with_name(f".conspectus-{self._digest[:32]}.lock"), _digest(draft)
        try:
            with SoftFileLock(lock, timeout=LOCK_SECONDS):
                if _digest(self.path) not in (self._digest, ""):
                    raise OutputError(
                        f"Cannot write {self.path.name}: another run has changed it since it was read, and that "
                        "change would be lost. Run this again."
                    )
                draft.replace(self.path)
        except Timeout:
            raise OutputError(
                f"Cannot write {self.path.name}: it is locked. If no run is left, delete {lock}."
            ) from None
        self._digest = digest


def write(path: PathLike, content: bytes | Iterable[bytes], seen: Seen | None = None) -> None:
    """Put `content`, which may come in pieces, at `path` in one step. `seen` is the file that it was made of."""
    check_writable(path)
    target = real(path)
    draft = target.with_name(f".conspectus-{uuid.uuid4().hex}.tmp")
    try:
        if target.exists() and not target.is_file():  # A pipe or a device is written to, never replaced.
            _fill(target, content)
            return
        _fill(draft, content)
        if target.exists():
            shutil.copymode(target, draft)
        if seen and seen.path == target:
            seen.replace_by(draft)
        else:
            draft.replace(target)
    except OSError as error:
        raise OutputError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)


def _fill(path: Path, content: bytes | Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines([content] if isinstance(content, bytes) else content)


def _digest(path: Path) -> str:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return ""
