"""How much like free text the cells of a column are."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

SAMPLE_ROWS = 500
PROSE_WORDS, SENTENCE_WORDS = 2.5, 7  # The mean length of a column of free text, and of one beside titles.
# Chinese, Japanese and Thai leave no spaces, the vowels of India's scripts are no letters, and an emoji is a word.
WORD = re.compile(
    r"[\u3040-\u9fff]{1,2}|[\u0e00-\u0eff]{1,5}|[^\W\d_]{2}\S*|[\u0900-\u0dff]{2}\S*|[\u2600-\u27bf\U0001f300-\U0001faff]"
)


@dataclass(frozen=True)
class Profile:
    """The mean number of words in a column's filled cells, the share of those, and the share of them that differ."""

    words: float = 0.0
    filled: float = 0.0
    distinct: float = 0.0

    @property
    def is_prose(self) -> bool:
        """Whether the cells are longer than names."""
        return self.words >= PROSE_WORDS

    @property
    def is_category(self) -> bool:
        """Whether a few short values take turns, as "Neither agree nor disagree" does with others."""
        return self.distinct <= 0.5 and self.words < SENTENCE_WORDS


def profiles(names: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> dict[str, Profile]:
    """Return the profile of each column, from a sample of the rows."""
    sample = rows[:: len(rows) // SAMPLE_ROWS + 1]
    return {name: _profile(name, sample) for name in names}


def _profile(name: str, rows: Sequence[Mapping[str, Any]]) -> Profile:
    cells = [cell for row in rows if isinstance(cell := row.get(name), str) and cell.strip()]
    if not cells:
        return Profile()
    words = sum(len(WORD.findall(cell)) for cell in cells)
    return Profile(words / len(cells), len(cells) / len(rows), len(set(cells)) / len(cells))
