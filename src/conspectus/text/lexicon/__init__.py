"""Word lists. Each is a text file here, which says at its top what it is for."""

import re
from functools import cache
from importlib.resources import files
from itertools import islice

from conspectus.text.frequencies import commonest, folded

SUPPORTED = ("en", "de")
COMMONEST_WORDS = 180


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
    words = (word for word, _ in commonest(language) if not re.match(r"\d[\d.,]", word))
    found = _Folded({*islice(words, COMMONEST_WORDS), *word_list("en-function")})
    found.language = language
    return found


class _Folded(frozenset[str]):
    """Words as wordfreq spells them, which is not quite their lower case: Greek "της" is "τησ"."""

    language: str

    def __contains__(self, word: object) -> bool:
        text = str(word)
        return super().__contains__(text if text.isascii() or text != text.lower() else folded(text, self.language))
