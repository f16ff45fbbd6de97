"""Finding the words inside a German compound."""

from functools import lru_cache

from conspectus.text.frequencies import share
from conspectus.text.lexicon import function_words

SHORTEST_PART = 4
SHORT_NOUNS = frozenset({"bau", "gas", "öl", "see", "weg", "amt", "eis", "rad", "tag", "bus", "uhr", "zug", "bio"})
JOINTS = ("", "s", "es", "n", "en")
SUFFIXES = frozenset({"schaft", "schaften", "heit", "keit", "lich", "liche", "haft", "isch", "innen", "ungen", "tion"})


@lru_cache(maxsize=50_000)
def constituents(word: str) -> frozenset[str]:
    """Return, in lower case, each piece of a word with only whole words around it.

    "Windenergieanlage" has "energie" and "windenergie", but "Preis" has no "reis". The piece itself may be unknown,
    since it is the special terms that a dictionary lacks.
    """
    word = word.lower()
    starts = [0, *(n for n in range(2, len(word) - 1) if _is_words(word[:n]))]
    stops = [n for n in range(2, len(word) - 1) if _is_words(word[n:])]
    pieces = {word[start:stop] for start in starts for stop in (*stops, len(word))} - {word}
    bare = {piece.removesuffix(joint) for piece in pieces for joint in JOINTS}
    return frozenset(piece for piece in bare - SUFFIXES if len(piece) >= SHORTEST_PART or piece in SHORT_NOUNS)


def is_compound(word: str) -> bool:
    """Tell whether a word joins two others."""
    return len(word) >= 2 * SHORTEST_PART and _splits(word.lower())


@lru_cache(maxsize=50_000)
def _is_words(text: str) -> bool:
    return any(_is_word(text.removesuffix(joint)) for joint in JOINTS) or _splits(text)


def _splits(text: str) -> bool:
    return any(_is_word(text[n:]) and _is_words(text[:n]) for n in range(2, len(text) - 1))


def _is_word(text: str) -> bool:
    if len(text) < SHORTEST_PART:
        return text in SHORT_NOUNS
    return share(text, "de") > 0 and text not in SUFFIXES and text not in function_words("de")
