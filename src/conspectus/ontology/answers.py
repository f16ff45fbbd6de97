"""The file of a person's answers: a table with the columns category and answer, and optionally root."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from conspectus import files
from conspectus.errors import InputError
from conspectus.files import PathLike
from conspectus.ontology.categories import plain_name
from conspectus.readers.records import File, UnreadableError
from conspectus.readers.tables.formulas import guarded, unguarded

HEADER = ["root", "category", "answer"]
WORDS: dict[bool | None, tuple[str, ...]] = {
    True: ("yes", "y", "true", "1", "+"),
    False: ("no", "n", "false", "0", "-"),
    None: ("skip", "s", "?", ""),
}
MOST_ANSWERS = 5000  # Learning takes time in the cube of their number.
LARGEST_FILE = 5_000_000


def read_answers(path: PathLike, root: str) -> dict[str, bool | None]:
    """Return the answers about a root, by category as it is spelled there. The last row on a category counts."""
    answers = dict(_Table(path).answers(root))
    if len(answers) > MOST_ANSWERS:
        raise InputError(f"{path} holds {len(answers):,} answers, and the limit is {MOST_ANSWERS:,}.")
    return answers


def save_answer(path: PathLike, root: str, category: str, answer: bool | None) -> None:
    """Add a row to the file as it is now, so that edits and other roots' answers stay."""
    table, cells = _Table(path), dict(zip(HEADER, (root, category, WORDS[answer][0]), strict=True))
    text = io.StringIO()
    csv.writer(text).writerows([*table.rows, [guarded(cells.get(name, "")) for name in table.columns]])
    files.write(path, text.getvalue().encode("utf-8-sig", errors="replace"))


class _Table:
    """All rows of the file, of which `start` is the first below the header. A new file has only that."""

    def __init__(self, path: PathLike) -> None:
        self.path, text = path, _text(path).rstrip() or ",".join(HEADER)
        for separator in ",;\t|":
            try:
                self.rows = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True))
            except csv.Error:
                continue
            for number, row in enumerate(self.rows, 1):
                self.start, self.columns = number, [cell.strip().lower() for cell in row]
                if self.columns.count("category") == self.columns.count("answer") == 1:
                    return
        raise InputError(
            f"{path} is not a table of answers. It needs a header that names the columns category and answer once "
            "each, and quotes that pair up."
        )

    def answers(self, root: str) -> Iterator[tuple[str, bool | None]]:
        meanings = {word: answer for answer, words in WORDS.items() for word in words}
        for number, row in enumerate(self.rows[self.start :], self.start + 1):
            cells = dict(zip(self.columns, (unguarded(cell.strip()) for cell in row), strict=False))
            category, word = cells.get("category", ""), cells.get("answer", "").lower()
            is_ours = plain_name(cells.get("root") or root).casefold() == root.casefold()
            if not is_ours or not (category or word) or (category.lower(), word) == ("category", "answer"):
                continue
            if word not in meanings or not category or "answer" not in cells:
                raise InputError(
                    f"{self.path}, row {number}: expected a category and yes, no or skip, but found "
                    f"{category[:80]!r} and {word[:80]!r}. Put quotes around a name that holds a comma."
                )
            yield category, meanings[word]


def _text(path: PathLike) -> str:
    try:
        with Path(path).open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise UnreadableError(f"it is larger than the limit of {LARGEST_FILE // 10**6} MB")
        return File(str(path), content).text if content else ""
    except FileNotFoundError:
        return ""
    except (OSError, UnreadableError) as error:
        raise InputError(f"Cannot read the answers in {path}: {getattr(error, 'strerror', error)}.") from error
