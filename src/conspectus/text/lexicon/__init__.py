"""Word lists, and how common a word is. Each list is a text file here, which says at its top what it is for."""

import math
from functools import cache
from importlib.resources import files

import wordfreq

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
    return frozenset(wordfreq.top_n_list(language, COMMONEST_WORDS, "small")) | word_list("en-function")


@cache
def frequencies(language: str) -> dict[str, float]:
    """Return the share of everyday text that each lower-case word makes up, down to one in a million."""
    table: dict[str, float] = wordfreq.get_frequency_dict(language, "small")
    return table


def zipf(word: str, language: str) -> float:
    """Return how common a word is in everyday text: 7.7 for "the", 4 for "algorithm", 2 for an unknown one."""
    return math.log10(frequencies(language).get(word.lower(), RAREST)) + 9


def known_languages() -> list[str]:
    """Return the codes of the languages that can be told apart."""
    return sorted(wordfreq.available_languages("small"))
