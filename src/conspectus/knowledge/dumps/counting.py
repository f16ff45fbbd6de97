"""Counting the pages that hold each phrase, linked or not: the other half of link probability.

The first reading keeps each page's words as numbers. Once the phrases are known, NumPy finds them in those.
"""

import io
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from conspectus.knowledge.names import Numbers, hashed, numbers, word_keys

LONGEST_PHRASE = 5  # Longer ones count as seen only where they are linked, which is near the truth.
PUNCTUATION = b"-.,;:!?()[]{}<>\"'/*=|&_$%"
AS_SPACES = bytes.maketrans(PUNCTUATION, b" " * len(PUNCTUATION))


@dataclass(frozen=True)
class Words:
    """Some pages' words, as places in a vocabulary of hashes and shifts."""

    pages: NDArray[np.int64]
    lengths: NDArray[np.int64]
    places: NDArray[np.int32]
    hashes: Numbers
    shifts: Numbers

    @classmethod
    def of(cls, texts: Mapping[str, str], language: str) -> "Words":
        """Return the words of the texts, which come by title."""
        vocabulary: defaultdict[bytes, int] = defaultdict(count().__next__)
        pages = [np.fromiter(map(vocabulary.__getitem__, _split(text)), np.int32) for text in texts.values()]
        hashes, shifts = hashed(list(map(word_keys(language).__getitem__, map(bytes.decode, vocabulary))))
        lengths, places = (
            np.array([len(page) for page in pages], np.int64),
            np.concatenate([np.empty(0, np.int32), *pages]),
        )
        return cls(np.array(numbers(list(texts)), np.int64), lengths, places, hashes, shifts)

    def without(self, pages: Collection[int]) -> "Words":
        """Return the words of all but these pages."""
        kept = ~np.isin(self.pages, list(pages))
        return replace(
            self, pages=self.pages[kept], lengths=self.lengths[kept], places=self.places[np.repeat(kept, self.lengths)]
        )

    def to_bytes(self) -> bytes:
        """Return what `count_pages` reads."""
        stored = io.BytesIO()
        np.savez(stored, **vars(self))
        return stored.getvalue()


def save_phrases(folder: Path, keys: NDArray[np.int64]) -> None:
    """Write the sorted numbers of the phrases, and a sieve that spares most searches, for all workers to share."""
    bits = max(8, min(28, len(keys).bit_length() + 4))
    sieve = np.zeros(1 << bits, np.bool_)
    sieve[keys.view(np.uint64) >> np.uint64(64 - bits)] = True
    np.save(folder / "keys.npy", keys)
    np.save(folder / "sieve.npy", sieve)


def count_pages(folder: Path, stored: bytes) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return the places of the saved phrases that occur in these words, and in how many pages each does."""
    words = Words(**np.load(io.BytesIO(stored)))
    keys, sieve = (np.asarray(np.load(folder / name, mmap_mode="r")) for name in ("keys.npy", "sieve.npy"))
    drop = np.uint64(65 - len(sieve).bit_length())
    hashes, shifts = words.hashes[words.places], words.shifts[words.places]
    page = np.repeat(np.arange(len(words.lengths)), words.lengths)
    phrases, found = hashes, []
    for length in range(1, LONGEST_PHRASE + 1):
        starts = np.flatnonzero(sieve[phrases >> drop])
        starts = starts[page[starts] == page[starts + length - 1]]
        wanted = phrases[starts].view(np.int64)
        order = wanted.argsort()  # A search for sorted values stays in the processor's cache.
        places = np.searchsorted(keys, wanted[order]) % len(keys)
        found.append((places * len(words.lengths) + page[starts[order]])[keys[places] == wanted[order]])
        phrases = phrases[:-1] * shifts[length:] + hashes[length:]
    pairs = np.sort(np.concatenate(found))
    return np.unique(pairs[np.diff(pairs, prepend=-1) > 0] // max(1, len(words.lengths)), return_counts=True)


def _split(text: str) -> list[bytes]:
    return text.replace("’", "'").replace("–", " ").encode().replace(b"'s", b"").translate(AS_SPACES).split()
