"""Words as ROUGE counts them: runs of letters and digits, in lower case and stemmed."""

import re
import zlib
from collections.abc import Sequence
from functools import cache

import Stemmer

_WORD = re.compile(r"[^\W_]+")
_SPACED = {number: chr(number).lower() if chr(number).isalnum() else " " for number in range(128)}

# The shipped model learned its cues from English. These German words borrow those of an English stem.
GERMAN_CUES = {
    german: english
    for english, words in {
        "we": "wir", "our": "unser unsere", "this": "dies diese dieser diesem dieses vorliegende vorliegenden",
        "paper": "beitrag artikel aufsatz kapitel", "work": "arbeit", "studi": "studie untersucht untersuchen",
        "present": "vorgestellt präsentiert präsentieren beschreibt", "propos": "vorgeschlagen entwickeln",
        "show": "zeigt zeigen", "result": "ergebnisse", "howev": "jedoch allerdings dennoch", "but": "aber doch",
        "also": "auch außerdem zudem ebenfalls", "final": "abschließend schließlich", "he": "er", "i": "ich",
        "exampl": "beispiel beispielsweise", "then": "dann danach", "new": "neue neuen neuer neues", "and": "und",
        "the": "der die das", "a": "ein eine einen", "for": "für", "with": "mit", "that": "dass", "of": "von des",
    }.items()
    for german in words.split()
}  # fmt: skip


def words_of(text: str) -> list[str]:
    """Return a text's words in lower case."""
    return text.translate(_SPACED).split() if text.isascii() else _WORD.findall(text.lower())


def stems_of(text: str, language: str) -> list[str]:
    """Return the stems of a text's words."""
    return stem_words(words_of(text), language)


def code(stem: str) -> int:
    """Return the hash that stands for a stem, in a batch and in a model."""
    return zlib.crc32(stem.encode(errors="replace"))


def stem_words(words: Sequence[str], language: str) -> list[str]:
    """Return the stems of words in lower case."""
    stems: list[str] = _stemmer(language).stemWords(words)
    return list(map(GERMAN_CUES.get, words, stems)) if language == "de" else stems


@cache
def _stemmer(language: str) -> Stemmer.Stemmer:
    try:
        return Stemmer.Stemmer(language, 0)  # Its cache costs more than it saves on distinct words.
    except KeyError:
        return Stemmer.Stemmer("en", 0)
