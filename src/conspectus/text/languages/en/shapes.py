"""The shapes of English noun phrases."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from conspectus.text.languages.base import LONGEST_PHRASE, Language, Span, units
from conspectus.text.tokens import NOISE

CHUNK = re.compile(r"(?:R(?=[JD])|[JDGN]|S(?=[NS])|(?<=N)C(?=[NS]))*(?:[NS]|(?<=[NJ])G|(?<=N)C)")
NOUN_AHEAD = re.compile("E[NS]|ON[NS]|O.O[NS]")
BEFORE_A_MODIFIER = frozenset({"a", "an", "the", "of", "in", "on", "with"})
SPAN = re.compile(r"(?i)(?:second|minute|hour|day|night|week|month|year|mile|time)s?")  # A unit only after a number.
QUANTITY = re.compile(
    r"[\d.,/-]+(?:[a-z]{2,}|[xskmg])?|(?:[\d.]+|one|two|three|four|six)-(?:day|week|month|year|mg|h).*"
)


def phrases(words: Sequence[str], roles: str) -> Iterator[Span]:
    """Yield the noun phrases in their order, each with those inside it, and then those that "of" joins."""
    # A capital after a capital marks a name, whose words are never empty: "Papua New Guinea", "in New York".
    roles = re.sub(r"E(?=[NSJ])", lambda match: "J" if _in_name(words, match.start()) else "E", roles)
    roles = roles.replace("CU", "OO").replace("U", "O")  # "Aspirin 50 mg" is no name like "Apollo 11".
    roles = re.sub("C[NS]", lambda match: "OO" if SPAN.fullmatch(words[match.end() - 1]) else match[0], roles)
    chunks = [match.span() for match in CHUNK.finditer(roles)]
    for chunk in chunks:
        yield from _inside(words, roles, *chunk)
    for (start, middle), (after, stop) in pairwise(chunks):
        if after == middle + 1 and words[middle].lower() == "of" and stop - after < LONGEST_PHRASE - 1:
            before_a_value = stop < len(words) and (words[stop] == NOISE or words[stop][0].isdigit())  # "of genus 200"
            # With one word on its right, it may have two on its left: "health-related quality of life".
            for first in (middle - 1, start) if (middle - start, stop - after) == (2, 1) else (middle - 1,):
                yield Span(first, stop, first == start, not before_a_value)


def role(word: str, tag: str, english: Language) -> str:
    """Return the tag as far as phrases go: O for no part of one, U for a unit, and E for an empty modifier."""
    lower = word.lower()
    if re.sub(r"-[123]$", "", lower) in units():
        return "U"
    if word == NOISE or not any(map(str.isalnum, word)):
        return "O"
    if lower in english.function_words and not (word.isupper() and len(word) > 1 and tag in "NS"):
        return "O"
    if lower in english.word_list("empty-modifiers"):
        return "E"
    if word.isdigit():
        return "C" if len(word) <= 2 else "O"
    if QUANTITY.fullmatch(word) or (word.endswith("'s") and word.islower()):
        return "O"
    if tag == "R":
        return "R" if lower.endswith("ly") else "O"
    return "N" if tag == "C" and any(map(str.isupper, word)) else tag.replace("C", "O").replace("X", "N")


def _inside(words: Sequence[str], roles: str, first: int, last: int) -> Iterator[Span]:
    # An -ing form may be the verb before the phrase ("for improving recall") or part of it ("a spiking network").
    verbal = roles[first] == "G" and words[first - 1].lower() not in BEFORE_A_MODIFIER
    defined = last < len(words) and words[last] == "("
    modifier = _modifies(words, roles, last)
    for stop in range(last, first, -1):
        if stop == last or roles[stop - 1] in "NS":
            for start in range(max(first, stop - LONGEST_PHRASE), stop):
                if roles[start] != "C":
                    opens = (start == first and (defined or not verbal)) or (verbal and start == first + 1)
                    closes = stop == last and not modifier
                    yield Span(start, stop, opens, closes)


def _modifies(words: Sequence[str], roles: str, last: int) -> bool:
    """Tell whether a run of nouns only qualifies a later noun.

    So do "parity-check (LDPC) codes", "Iwasawa main conjecture", and "Birch and Swinnerton-Dyer formula".
    """
    if not NOUN_AHEAD.match(roles, last):
        return False
    if words[last] == "and":
        names = [word.istitle() or "-" in word for word in words[last - 1 : last + 3]]
        return roles[last - 1 : last + 3] in ("NONN", "NONS") and names[0] and names[2] and not names[3]
    return roles[last - 1 : last + 1] == "NE" or (words[last] == "(" and words[last + 2 : last + 3] == [")"])


def _in_name(words: Sequence[str], position: int) -> bool:
    return words[position] == "New" and words[position + 1].istitle() and words[position - 1].islower()
