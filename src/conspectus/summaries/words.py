"""Words as ROUGE counts them: runs of letters and digits, in lower case and stemmed."""

import re
import zlib
from collections.abc import Sequence

from conspectus.text import languages
from conspectus.text.tokens import tokenize

_WORD = re.compile(r"[^\W_]+")
_WIDE_ENDS = (*"。．！？」』）", "。”", "！”", "？”")
_SPACED = {number: chr(number).lower() if chr(number).isalnum() else " " for number in range(128)}


def words_of(text: str, language: str) -> list[str]:
    """Return a text's words in lower case."""
    if text.isascii():
        return text.translate(_SPACED).split()
    return _WORD.findall(
        (" ".join(tokenize(text, language)[0]) if languages.get(language).cuts_words else text).lower()
    )


def running_text(sentences: Sequence[str]) -> str:
    """Return some sentences as one text. The marks of Chinese and Japanese bring their own space."""
    return "".join(own if own.endswith(_WIDE_ENDS) else f"{own} " for own in sentences).removesuffix(" ")


def stems_of(text: str, language: str) -> list[str]:
    """Return the stems of a text's words."""
    return stem_words(words_of(text, language), language)


def code(stem: str) -> int:
    """Return the hash that stands for a stem, in a batch and in a model."""
    return zlib.crc32(stem.encode(errors="replace"))


def stem_words(words: Sequence[str], language: str) -> list[str]:
    """Return the stems of words in lower case. Some borrow English ones, which the shipped model takes as cues."""
    own = languages.get(language)
    return list(map(own.cues.get, words, own.stemmer.stemWords(words)))
