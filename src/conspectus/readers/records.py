"""What every reader takes and gives: a file in, records out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath
from typing import Any

from charset_normalizer import from_bytes

from conspectus.documents import Document
from conspectus.errors import InputError
from conspectus.report import Place, Skip

ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class UnreadableError(InputError):
    """A file, or the rest of it, cannot be read. The message is the reason, without the file's name."""


@dataclass(frozen=True)
class Columns:
    """The columns of a table, or keys of JSON objects, that the user has named."""

    id: str | None = None
    title: str | None = None
    text: str | None = None

    def named(self) -> dict[str, str]:
        """Return the names that were given, by their role."""
        return {role: name for role, name in vars(self).items() if name is not None}


@dataclass(frozen=True)
class File:
    """The content of a file, an archive's member or standard input."""

    name: str
    content: bytes
    columns: Columns = field(default_factory=Columns)

    @property
    def suffix(self) -> str:
        """The end of the name in lower case, such as ".csv"."""
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    @cached_property
    def text(self) -> str:
        """The content as text, with "\\n" for every line end."""
        best = from_bytes(self.content, cp_isolation=ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
        if best is None:
            raise UnreadableError("it is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8")
        # Exports that were joined into one file have a byte order mark at each seam.
        return str(best).replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")

    def line(self, number: int) -> Place:
        """Return the place of a line."""
        return Place(self.name, f"line {number}")


@dataclass(frozen=True, slots=True)
class Record:
    """One entry of an input. Its document's id is empty where the input gave none.

    Only references are merged. `cells` are those of a table's row, as they were given.
    """

    document: Document
    place: Place
    is_reference: bool = False
    cells: Mapping[str, Any] | None = None
    text_columns: tuple[str, ...] = ("text",)


Records = Iterator[Record | Skip]
