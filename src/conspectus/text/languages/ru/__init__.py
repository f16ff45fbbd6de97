"""Russian. Its words are parsed and inflected by pymorphy3, so its lexicon lists only lemmas that say little."""

import re
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import islice
from typing import Any

from conspectus.text.languages.base import Folded, Words
from conspectus.text.languages.frequencies import commonest
from conspectus.text.languages.lexicon import CLOSED, STATES, Chances
from conspectus.text.languages.listed import Listed

PARTS_OF_SPEECH = {
    "NOUN": "N", "ADJF": "J", "ADJS": "D", "PRTF": "D", "PRTS": "D", "VERB": "V", "INFN": "V", "GRND": "V",
    "NUMR": "C", "ADVB": "R", "COMP": "R", "PRED": "R", "PRCL": "R", "NPRO": "U", "PREP": "P", "CONJ": "K",
}  # fmt: skip
NAMES = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "LATN", "UNKN"})
COMMONEST = 1500
UNLIKELY = 0.05
ADJECTIVE = re.compile("(?:ск|[^и]н)(?:[иыо]й|ая|ое|[иы][ехм]|ого|ому?|ую|[иы]ми)$")
AS_LIKELY = 0.5
AS_A_SURNAME = 0.3


class Russian(Listed):
    names = ("russian", "русский")
    denials = frozenset({"не", "нет", "без", "никаких"})
    conjunction = "и"

    @cached_property
    def function_words(self) -> frozenset[str]:
        common = (word for word, _ in islice(commonest(self.code), COMMONEST))
        return Folded.of([word for word in common if self._state(_parses(word)[0]) in CLOSED], self.code)

    def listed(self, word: str) -> str:
        return ""

    def look_up(self, word: str) -> str:
        best = _parses(word)[0]
        return self.lexicon.get(best.normal_form, self._state(best) if best.is_known else "")

    def guess(self, word: str) -> Chances:
        chances: Chances = {}
        for parse in _parses(word):
            chances[self._state(parse)] = chances.get(self._state(parse), 0) + parse.score
        return chances

    def lemma(self, word: str) -> str:
        return str((_nominal(word) or _parses(word))[0].normal_form).replace("ё", "е")

    def roles(self, words: Sequence[str], tags: str) -> str:
        """An adjective that does not agree with the next noun belongs to another."""

        def agreeing(found: re.Match[str]) -> str:
            own = words[found.start() : found.end()]
            start = next(n for n in range(len(own)) if _readings(own[n:]) or n == len(own) - 1)
            return found[0][start:].rjust(len(own), "O")

        return re.sub("J+N", agreeing, super().roles(words, tags))

    def by_case(self, word: str, chances: Chances, is_cased: bool) -> Chances:
        """The adjective of a name has a capital, and its noun often has none: "Каспийское море"."""
        if word[0].isupper() and is_cased and ADJECTIVE.search(word) and _has(word, "ADJF"):
            return {"J": 1.0, "X": AS_A_SURNAME} if _has(word, "NOUN") else {"J": 1.0}
        return super().by_case(word, chances, is_cased)

    def role(self, word: str, tag: str) -> str:
        """A place takes adjectives as any noun does, and is no part of the name after it."""
        return "N" if tag == "X" and _is_place(word) else super().role(word, tag)

    def is_in_name(self, words: Sequence[str], place: int) -> bool:
        """A noun with a capital is a surname after a first name, and else a phrase of its own."""
        follows_first_name = words[place - 1].istitle() and "Name" in _parses(words[place - 1])[0].tag
        return super().is_in_name(words, place) and (follows_first_name or not _has(words[place], "NOUN"))

    def are_linked(self, words: Sequence[str], roles: str, start: int, middle: int, after: int, stop: int) -> bool:
        """A genitive follows its noun: "изменение климата"."""
        if middle != after or roles[start] == "X" or _is_place(words[middle - 1]):
            return False
        return any(one.tag.case == "gent" for one in _readings(words[after:stop]))

    def head_last(self, words: Words) -> Words:
        place = _head(words)
        return (*words[:place], *words[place + 1 :], words[place])

    def is_plural(self, form: Words) -> bool:
        readings = _readings(form[: _head(form) + 1])
        return bool(readings) and all(one.tag.number == "plur" for one in readings)

    def running(self, words: Sequence[str]) -> str:
        """Put the noun and its adjectives in the nominative. A genitive after them stays; a surname does not."""
        place = _head(words)
        if not (readings := _readings(words[: place + 1])) or _is_best_left(words[place], readings):
            return self.written(words)
        noun = readings[0]
        changed = noun.inflect({"nomn"}) or noun
        gender = changed.tag.gender if changed.tag.number == "sing" else None
        form = set(filter(None, ["nomn", changed.tag.number, gender]))
        adjectives = [_inflected(word, {"ADJF"}, form) for word in words[:place]]
        rest = [
            _inflected(word, {"NOUN", noun.tag.case}, form) if _is_person(noun, word) else word
            for word in words[place + 1 :]
        ]
        return self.written([*adjectives, _like(words[place], changed.word), *rest])

    def _state(self, parse: Any) -> str:
        tag = parse.tag
        if not NAMES.isdisjoint(tag.grammemes):
            return "X"
        own = "T" if "Apro" in tag else PARTS_OF_SPEECH.get(str(tag.POS), "O")
        listed = self.lexicon.get(parse.normal_form, "O").translate(STATES)[0]
        return listed if listed in CLOSED else own


def _head(words: Sequence[str]) -> int:
    """Return the place of the first word that is no adjective of a later noun."""
    for place in range(len(words) - 1, 0, -1):
        if _readings(words[: place + 1]):
            return place
    return 0


def _readings(words: Sequence[str]) -> list[Any]:
    """Return the parses of the last word as a noun with which all the others agree as adjectives."""

    def agrees(word: str, noun: Any) -> bool:
        return any(
            "ADJF" in one.tag
            and (one.tag.case, one.tag.number)
            == (re.sub("gen2", "gent", str(noun.case)).replace("loc2", "loct"), noun.number)
            and one.tag.gender in (None, noun.gender)
            for one in _parses(word)
        )

    nouns = [one for one in _parses(words[-1]) if "NOUN" in one.tag]
    likely = [one for one in nouns if words[1:] or one.normal_form == nouns[0].normal_form]
    return [one for one in likely if all(agrees(word, one.tag) for word in words[:-1])]


def _has(word: str, grammeme: str) -> bool:
    return any(grammeme in one.tag for one in _parses(word))


def _is_place(word: str) -> bool:
    return "Geox" in _parses(word)[0].tag


def _is_person(first: Any, word: str) -> bool:
    """Tell whether a word is the surname of a first name, and declines with it. Few foreign women's names do."""
    return "Name" in first.tag and word.istitle() and (first.tag.gender == "masc" or word.endswith(("ой", "у", "ы")))


def _is_best_left(word: str, readings: Sequence[Any]) -> bool:
    """Tell whether a word with a capital may well be a nominative, or is a name that the dictionary misreads."""
    best = readings[0]
    is_misread = not best.is_known or (
        best.tag.number == "plur" and not {"Name", "Surn"}.isdisjoint(best.tag.grammemes)
    )
    cases = {one.tag.case for one in readings if one.score >= AS_LIKELY * best.score}
    return word[0].isupper() and (is_misread or "nomn" in cases)


def _nominal(word: str) -> list[Any]:
    parses = _parses(word)
    return [one for one in parses if one.tag.POS in ("NOUN", "ADJF") and one.score >= UNLIKELY * parses[0].score]


def _inflected(word: str, grammemes: set[str], form: set[str]) -> str:
    changed = (one.inflect(form) for one in _parses(word) if grammemes in one.tag)
    return next((_like(word, one.word) for one in changed if one), word)


def _like(written: str, word: str) -> str:
    """Return a word with the capitals of another form of it, and with ё only if that has one."""
    word = word if "ё" in written.lower() else word.replace("ё", "е")
    return "".join(
        new.upper() if old.isupper() else new for old, new in zip(written.ljust(len(word)), word, strict=False)
    )


@lru_cache(maxsize=20_000)
def _parses(word: str) -> list[Any]:
    return list(_analyser().parse(word))


@cache
def _analyser() -> Any:
    from pymorphy3 import MorphAnalyzer

    return MorphAnalyzer()


LANGUAGE = Russian
