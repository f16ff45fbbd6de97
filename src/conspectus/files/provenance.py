"""Telling the files that Conspectus wrote from the user's own.

Pages and reports say so themselves. A table or a RIS file has no room for a mark, so the cache notes what each was
made from. The note holds only while the file is unchanged: one that a person has edited is theirs.
"""

import hashlib
import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from conspectus.files.paths import PathLike, cache_folder, real

PAGE, SITE, REPORT = "page", "web directory's file", "report"
MARKS = {
    PAGE: re.compile(rb'(?si)<!doctype html>.*content="no-referrer">\s*<title>[^<]* \xc2\xb7 Conspectus</title>'),
    SITE: re.compile(rb'(?s)(/\* |<!DOCTYPE html>.{0,200}name="generator" content=")Conspectus directory'),
    REPORT: re.compile(rb"Conspectus reading report\n"),
}
OPENING_BYTES = 16_384


def own_kind(path: PathLike) -> str:
    """Return which of the `MARKS` a file bears, if any."""
    with suppress(OSError):
        if Path(path).is_file():  # A pipe can be read only once.
            with Path(path).open("rb") as file:
                opening = file.read(OPENING_BYTES)
            return next((kind for kind, mark in MARKS.items() if mark.match(opening)), "")
    return ""


def note(output: PathLike, sources: Sequence[PathLike]) -> None:
    """Remember what a file was made from. A cache that cannot be written only makes it the user's."""
    with suppress(OSError, ValueError):
        facts = [_state(output), os.path.commonpath([real(source) for source in sources])]
        _note(output).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _note(output).write_text(json.dumps(facts), "ascii")


def is_made_from(path: PathLike, folder: PathLike) -> bool:
    """Tell whether a file is as Conspectus wrote it, from nothing but what lies in the folder."""
    with suppress(OSError, ValueError):
        state, source = json.loads(_note(path).read_bytes())
        return bool(state == _state(path)) and Path(source).is_relative_to(real(folder))
    return False


def _note(path: PathLike) -> Path:
    return cache_folder("outputs") / hashlib.sha256(os.fsencode(real(path))).hexdigest()[:32]


def _state(path: PathLike) -> list[int]:
    status = Path(path).stat()
    return [status.st_size, status.st_mtime_ns]
