"""The one place that decides whether a path may be written."""

import os
import stat
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

from conspectus.errors import OutputError, UnmeantOutputError
from conspectus.files import provenance
from conspectus.files.paths import PathLike, real

_PLAN: ContextVar["Plan | None"] = ContextVar("plan", default=None)


def check_writable(path: PathLike, *, is_folder: bool = False) -> None:
    """Refuse a path that cannot take a file, or a folder of files."""
    try:
        if cause := _obstacle(Path(path), is_folder):
            raise OutputError(f"Cannot write {path}: {cause}.")
    except OSError as error:
        raise OutputError(f"Cannot write {path}: {error.strerror}.") from error


def _obstacle(target: Path, is_folder: bool) -> str:
    if not target.parent.is_dir():
        return f"the folder {target.parent} does not exist"
    if target.exists() and target.is_dir() != is_folder:
        return "it is a file, and a site is a folder. Give another name" if is_folder else (
            "it is a folder. Give a file name"
        )  # fmt: skip
    if target.exists() and _is_protected(target):
        return "it is write-protected. Give another name, or allow writing to it"
    if (target.is_file() or not target.exists()) and _is_protected(real(target).parent):
        return f"the folder {real(target).parent} is write-protected. Give a path in another folder"
    return ""


def _is_protected(path: Path) -> bool:
    """The system lets an administrator write anything, but a file marked read-only is meant to stay."""
    is_marked = path.is_file() and not path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)
    return is_marked or not os.access(path, os.W_OK)


@dataclass(frozen=True)
class Plan:
    """What a run writes and reads: `sources` give its documents, and `aids` are its lists, models and packs.

    `folders` are those outputs that are folders. `rewritten` is an input that an output may replace. An output in
    `modest` replaces only what Conspectus wrote; each comes with that kind of file, and the way out.
    """

    outputs: Sequence[PathLike]
    sources: Sequence[PathLike] = ()
    aids: Sequence[PathLike] = ()
    folders: Sequence[PathLike] = ()
    rewritten: PathLike | None = None
    modest: Mapping[str, tuple[str, str]] = field(default_factory=dict)

    def check(self) -> None:
        """Refuse the run if it could not write, or would destroy something."""
        for name, (kind, advice) in self.modest.items():
            if _has_content(name) and provenance.own_kind(name) != kind:
                raise UnmeantOutputError(f"Cannot write {name}: it is not a {kind} that Conspectus wrote. {advice}.")
        for path in self.outputs:
            check_writable(path, is_folder=path in self.folders)
            is_input = any(same_file(path, given) for given in (*self.sources, *self.aids))
            if is_input and not (self.rewritten and same_file(path, self.rewritten)):
                raise OutputError(f"Cannot write {path}: it is one of the inputs. Give another name.")
        for one, other in combinations(self.outputs, 2):
            # Windows and macOS take two names for one if only their letter case differs.
            if same_file(one, other) or str(real(one)).casefold() == str(real(other)).casefold():
                raise OutputError(f"Cannot write {other}: two outputs have this name. Give each its own.")

    @contextmanager
    def carried_out(self) -> Iterator[None]:
        """Check the plan. Within the block, no output is read as part of a folder."""
        self.check()
        token = _PLAN.set(self)
        try:
            yield
        finally:
            _PLAN.reset(token)
        for path in self.outputs if self.sources else ():
            if not any(same_file(path, source) for source in self.sources):
                provenance.note(path, self.sources)


def why_no_input(path: PathLike, folder: PathLike) -> str:
    """Return why a file is left out when its folder is read, if it is. Refuse a run that would replace it otherwise."""
    plan, kind = _PLAN.get() or Plan(()), provenance.own_kind(path)
    if kind:
        return f"it is a {kind} that Conspectus wrote"
    if plan.rewritten and same_file(path, plan.rewritten):
        return "it is the map that is updated"
    is_ours = provenance.is_made_from(path, folder)
    if not any(same_file(path, output) for output in plan.outputs):
        return "Conspectus made it from this folder. Name it to read it" if is_ours else ""
    if is_ours or not _has_content(path):
        return "it is an output of this run"
    raise OutputError(
        f"Cannot write {path}: it is one of the inputs, in the folder {folder}. Give another name, or move it away."
    )


def _has_content(path: PathLike) -> bool:
    return Path(path).is_file() and Path(path).stat().st_size > 0


def same_file(output: PathLike, other: PathLike) -> bool:
    """Tell whether writing the output would replace the other file, under whatever name."""
    with suppress(OSError, ValueError):  # Either may not exist, or be no path at all.
        if not Path(output).exists():
            return real(output) == real(other)
        status = os.fstat(sys.stdin.fileno()) if other == "-" else Path(other).expanduser().stat()
        return not stat.S_ISCHR(status.st_mode) and os.path.samestat(Path(output).stat(), status)
    return False
