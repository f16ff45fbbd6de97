"""A query is words and "quoted phrases". Whatever else it holds must not instruct a service."""

import re
from collections.abc import Iterable

from conspectus.errors import InputError

LONGEST = 1500  # OpenAlex takes no more, and the others fail on addresses not much longer.
OPERATORS = {"and", "or", "not", "andnot"}
PHRASE = re.compile(r'["“„«]([^"“”„«»]*)["”“»]')
# Hyphens, dots and apostrophes count inside a word, and + or # after it: "COVID-19", "Crohn's", "C++".
LETTERS = r"[^\s!-/:-@\[-`{-~“”„«»‘’–—]+"
WORD = re.compile(rf"{LETTERS}(?:[-.'’]{LETTERS})*[+#]*")
SYNTAX = re.compile(r"\b(?:AND|OR|NOT|ANDNOT)\b|\b[a-z]{2,3}:(?=[^\s/])|\[[a-zA-Z /]+\]|(?<=\w)\*")


def checked(query: str) -> str:
    """Return the query on one line, or refuse one that no service could answer."""
    if not isinstance(query, str):
        raise InputError(f"The query must be a string, not {type(query).__name__}.")
    query = " ".join("".join(c if c.isprintable() or c == "\u200c" else " " for c in query).split())
    if len(query) > LONGEST:
        raise InputError(f"The query has {len(query):,} characters, and the limit is {LONGEST:,}. Shorten it.")
    if not any(character.isalnum() for term in terms(query) for character in term):
        raise InputError('The query has no word to search for. Give one like "spectral clustering".')
    return query


def terms(query: str) -> list[str]:
    """Return the words and phrases in order. A lone "and", "or" or "not" is left out, as services obey it."""
    found = []
    for position, part in enumerate(PHRASE.split(query)):
        words = WORD.findall(part)
        if position % 2 and len(words) > 1:
            found.append(" ".join(word.lower() if word.lower() in OPERATORS else word for word in words))
        else:
            found += [word for word in words if word.lower() not in OPERATORS]
    return found


def joined(terms: Iterable[str]) -> str:
    """Return the terms side by side, the phrases in quotes."""
    return " ".join(f'"{term}"' if " " in term else term for term in terms)


def syntax_in(query: str) -> str | None:
    """Return the first thing that the user may have meant as an operator, a field or a wildcard."""
    found = SYNTAX.search(PHRASE.sub(" ", query))
    return found[0] if found else None
