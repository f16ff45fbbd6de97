"""The page's search, for a host that keeps the texts. It follows scripts/model/search.js, which gives the reasons."""

import re
import unicodedata
from collections.abc import Callable

_TERM = re.compile(r'["“„]([^"“”]+)["”“]?|([^\s"“”„]+)')
_ID_WORD = re.compile(r"[^\W_]+")
_IGNORED = re.compile("[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f\u0670\u0640\u061c\u200e\u200f]")
_SAME = {"−": "-", "\u0671": "\u0627", "\u0649": "\u064a", "\u06cc": "\u064a", "\u06a9": "\u0643", "\u0629": "\u0647"}
_SAME |= {chr(zero + digit): str(digit) for zero in (0x660, 0x6F0) for digit in range(10)}
_VARIANT = re.compile(f"[{''.join(_SAME)}]")
_ARTICLE = re.compile("(?<![ء-ي])[وف]?(?:[بك]?ال|لل)(?=[ء-ي]{3})")
_PREFIXES = "[وف]?(?:لل|[بكل])?(?:ال){0,2}"
_WHOLE_SYLLABLE = "(?![\u3099\u309a\u11a8-\u11ff])"


def folded(text: str) -> str:
    """Return a text as it is searched."""
    return _VARIANT.sub(lambda found: _SAME[found[0]], _IGNORED.sub("", unicodedata.normalize("NFKD", text))).lower()


def terms_of(query: str) -> list[str]:
    """Return a query's words and quoted phrases. Each of their words stands as it is in a folded text that is found."""
    return [term for found in _TERM.findall(_ARTICLE.sub("", folded(query))) if (term := "".join(found).strip())]


def pattern_of(term: str) -> re.Pattern[str]:
    """Return the pattern that finds one of these terms in a folded text."""
    start = r"\b" if re.match(r"\w", term, re.ASCII) else "(?<![а-яء-ي])" if re.match("[а-яء-ي]", term) else ""
    words = [(_PREFIXES if re.match("[ء-ي]", word) else "") + re.escape(word) for word in re.split(r"[\s-]+", term)]
    return re.compile(start + r"[\s-]+".join(words) + _WHOLE_SYLLABLE, re.ASCII)


def id_test(query: str) -> Callable[[str], bool]:
    """Return the test for whether a query is an id, or whole words of it with a digit."""
    if not (words := _id_words(query)).strip():
        return lambda _: False
    if re.search("[0-9]", words):
        return lambda id_: words in _id_words(id_)
    return lambda id_: words == _id_words(id_)


def _id_words(text: str) -> str:
    return f" {' '.join(_ID_WORD.findall(folded(text)))} "
