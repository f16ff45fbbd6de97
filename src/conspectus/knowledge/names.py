"""The key under which a phrase is looked up, and the number that a pack stores for it.

Packs on users' disks hold these numbers, so a change to either, or to `stored_key`, needs a new pack format.
"""

import re
from array import array
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from conspectus.text.variants import stored_key

REMEMBERED_WORDS = 600_000
BASE = np.uint64(0x9E3779B97F4A7C15)
PART = re.compile(r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0dff])+(?:\+\+|#)?")
SHORT_ACRONYM = re.compile(r"[A-Z][A-Z\d]{1,3}s?")

Numbers = NDArray[np.uint64]


def name_key(phrase: str, language: str) -> str:
    """Return what a phrase shares with its variants. Short acronyms keep their capitals: "CAN" is not "can"."""
    return "".join(map(word_keys(language).__getitem__, phrase.split()))


class WordKeys(dict[str, str]):
    """The key of any word, worked out when it is first asked for. This is several times as quick as a cached call."""

    def __init__(self, language: str) -> None:
        self.language = language

    def __missing__(self, word: str) -> str:
        if len(self) > REMEMBERED_WORDS:
            self.clear()
        if word.isdecimal() and word.isascii():
            return word
        if not word.isalnum():
            parts = PART.findall(word.replace("’", "'").replace("'s", ""))
            key = stored_key(word, self.language) if parts == [word] else "".join([self[part] for part in parts])
        elif word[1:2].isupper() or not word.isalpha():
            key = word.rstrip("s") if SHORT_ACRONYM.fullmatch(word) else stored_key(word, self.language)
        else:
            key = self[word.lower()] if word.istitle() and word.isascii() else stored_key(word, self.language)
        self[word] = key
        return key


word_keys = cache(WordKeys)


def closest(typed: str, names: Iterable[str], limit: int) -> list[str]:
    """Return the names that are spelled most like the one typed."""
    likeness = {name: SequenceMatcher(None, typed.lower(), name.lower()).ratio() for name in names}
    return sorted(likeness, key=lambda name: (-likeness[name], name))[:limit]


def numbers(texts: Sequence[str]) -> list[int]:
    """Return a 64-bit number for each key or id, signed as SQLite wants it."""
    found: list[int] = hashed(texts)[0].view(np.int64).tolist()
    return found


def neighbourhoods(groups: Sequence[Sequence[str]]) -> list[bytes]:
    """Return each group of ids as the upper halves of their numbers, sorted, at four bytes each."""
    halves = (number >> 32 for number in numbers([id_ for group in groups for id_ in group]))
    return [array("i", sorted(set(islice(halves, len(group))))).tobytes() for group in groups]


def hashed(texts: Sequence[str]) -> tuple[Numbers, Numbers]:
    """Return each text's hash and shift. Two texts run together have the hash `first * shift of second + second`."""
    joined = "\0".join([*texts, ""])
    if joined.count("\0") != len(texts):
        return hashed([text.replace("\0", " ") for text in texts])
    letters = np.frombuffer(joined.encode(errors="replace"), np.uint8)
    ends = np.flatnonzero(letters == 0)
    lengths = np.diff(ends, prepend=-1) - 1
    powers = np.ones(lengths.max(initial=0) + 1, np.uint64)
    powers[1:] = np.cumprod(np.full(len(powers) - 1, BASE))
    sums = np.zeros(len(letters) + 1, np.uint64)
    np.cumsum(letters * powers[np.repeat(ends, lengths + 1) - np.arange(len(letters))], out=sums[1:])
    return sums[ends] - sums[ends - lengths], powers[lengths]
