"""Word lists, and how common a word is. Each list is a text file here, which says at its top what it is for.

The frequencies are wordfreq's. Its files are read directly: importing it takes a tenth of a small map's time.
"""

import gzip
import math
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from itertools import chain, islice
from pathlib import Path

import msgpack
import numpy as np
from numpy.typing import NDArray

SUPPORTED = ("en", "de")
COMMONEST_WORDS = 180
RAREST = 1e-7


@cache
def word_list(name: str) -> frozenset[str]:
    """Return the words of a list such as "en-fillers"; a language that lacks the list has none."""
    path = files(__name__) / f"{name}.txt"
    lines = path.read_text("utf-8").splitlines() if path.is_file() else []
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


@cache
def function_words(language: str) -> frozenset[str]:
    """Return the words that carry no subject. Without a list of its own, a language's commonest words serve."""
    if language in SUPPORTED:
        return word_list(f"{language}-function")
    words = (word for word in frequencies(language) if not re.match(r"\d[\d.,]", word))
    return frozenset(islice(words, COMMONEST_WORDS)) | word_list("en-function")


@cache
def frequencies(language: str) -> dict[str, float]:
    """Return the share of everyday text that each lower-case word makes up, from the commonest to one in a million."""
    return {word: 10 ** (-centibels / 100) for centibels, band in enumerate(_bands(language)) for word in band}


def log_likelihood(words: Sequence[str], language: str, unknown: float) -> float:
    """Return the sum of the base-ten logarithms of the words' shares. A word that the language lacks has `unknown`."""
    hashes, centibels = _compact(language)
    wanted = np.array([hash(word) for word in words], np.int64)
    places = np.searchsorted(hashes, wanted).clip(max=len(hashes) - 1)
    return float(np.where(hashes[places] == wanted, centibels[places] / -100, math.log10(unknown)).sum())


def zipf(word: str, language: str) -> float:
    """Return how common a word is in everyday text: 7.7 for "the", 4 for "algorithm", 2 for an unknown one."""
    return math.log10(frequencies(language).get(word.lower(), RAREST)) + 9


def known_languages() -> list[str]:
    """Return the codes of the languages that can be told apart."""
    return sorted(_frequency_files())


@cache
def _compact(language: str) -> tuple[NDArray[np.int64], NDArray[np.int16]]:
    """Return the words' sorted hashes and their bands. As `frequencies`, the Latin-script languages take 130 MB."""
    bands = _bands(language)
    hashes = np.fromiter(map(hash, chain.from_iterable(bands)), np.int64)
    order = hashes.argsort()
    return hashes[order], np.arange(len(bands), dtype=np.int16).repeat([len(band) for band in bands])[order]


def _bands(language: str) -> list[list[str]]:
    """Return the words of each frequency, from 1 downward in centibels."""
    _header, *bands = msgpack.unpackb(gzip.decompress(_frequency_files()[language].read_bytes()))
    return list(bands)


@cache
def _frequency_files() -> dict[str, Path]:
    package = find_spec("wordfreq")
    assert package is not None
    paths = Path(str(package.origin)).with_name("data").glob("small_*.msgpack.gz")
    return {path.name.removeprefix("small_").partition(".")[0]: path for path in paths}
