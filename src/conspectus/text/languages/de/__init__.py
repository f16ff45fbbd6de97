"""German."""

import re
from collections.abc import Sequence
from functools import cached_property

from conspectus.text.languages.base import Words
from conspectus.text.languages.compounding import Compounding
from conspectus.text.languages.de.nouns import Nouns
from conspectus.text.languages.lexicon import Chances

ORDINAL = re.compile(
    r"(?<![^\s(])(?<!\bauf )(?<!\bum )(?<!Platz )(?<!Seite )(?<!Rang )(?:\d{1,3}|[IVX]{1,4})\.\s(?=(\w+))"
)
OPENING_NUMBER = re.compile(r"(?<=[a-zäöüß]{5}\. )\d")  # The splitter would let no sentence open with one.
ADJECTIVE = re.compile("(?:isch|lich)e[mnrs]?$")
ENDING = re.compile("(?<=..)e[mnrs]?$")
DECADE = re.compile(r"(?:\d|[zß]ig)er$")
VERB_PREFIXES = ("ver", "ent", "zer")
STRONG_ENDINGS = {"m": "er", "n": "es", "f": "e", "p": "e"}


class German(Compounding):
    names = ("german", "deutsch")
    denials = frozenset({"kein", "keine", "nicht", "nichts"})
    conjunction = "und"
    capitalises_nouns = True
    joints = ("", "s", "es", "n", "en")
    short_nouns = frozenset({"bau", "gas", "öl", "see", "weg", "amt", "eis", "rad", "tag", "bus", "uhr", "zug", "bio"})
    suffixes = frozenset(
        {"schaft", "schaften", "heit", "keit", "lich", "liche", "haft", "isch", "innen", "ungen", "tion"}
    )

    @cached_property
    def function_words(self) -> frozenset[str]:
        """A list of their own, so that telling a German passage in an English text reads no lexicon."""
        return self.word_list("function")

    @cached_property
    def nouns(self) -> Nouns:
        """The genders and cases of its nouns."""
        return Nouns(self.entry)

    def masked(self, text: str) -> str:
        """A full stop makes an ordinal of a number before a noun: "im 19. Jahrhundert"."""

        def ordinal(found: re.Match[str]) -> str:
            return found[0] if self.opens_sentence(found[1]) else found[0].replace(".", "x")

        return OPENING_NUMBER.sub("X", ORDINAL.sub(ordinal, super().masked(text)))

    def listed(self, word: str) -> str:
        """An adjective may seem to end in a noun, and so may a verb: "Pazifischen", "Verschlucken"."""
        head = super().listed(word)
        rest = word.casefold().removesuffix(head)
        is_mistaken = rest in VERB_PREFIXES or (ADJECTIVE.search(word) and rest.isalpha() and not self._is_words(rest))
        return word.casefold() if is_mistaken else head

    def guess(self, word: str) -> Chances:
        """A rare form of a listed verb looks like an adjective: "verbinde"."""
        infinitive = re.sub("(?:e|e?s?t)$", "en", word)
        return {"V": 1.0} if infinitive != word and self.entry(infinitive) in ("V", "VD") else super().guess(word)

    def by_case(self, word: str, chances: Chances, is_cased: bool) -> Chances:
        """Every noun has a capital. So has the adjective of a name, and any word that opens a sentence."""
        if not is_cased:
            return chances
        if word[0].islower() or (re.search("-[a-zäöü]+e[mnrs]?$", word) and "N" not in self.entry(word)):
            return {state: chance for state, chance in chances.items() if state not in "NX"} or {"O": 1.0}
        if ADJECTIVE.search(word) and not re.search("[NSFX]", self.entry(word)):
            return {"J": 1.0}
        if word.lower() in self.function_words and "N" not in chances:
            return chances
        states = "NXJ" if self.entry(word) else "NX"
        return {"N": 0.1} | {state: chance for state, chance in chances.items() if state in states}

    def is_in_name(self, words: Sequence[str], place: int) -> bool:
        word = words[place]
        return word.istitle() and not (self.entry(word) or ADJECTIVE.search(word) or self.is_compound(word))

    def role(self, word: str, tag: str) -> str:
        """Only an inflected adjective belongs to the noun after it, and none is a subject alone."""
        if tag == "N" and re.fullmatch("[JEVD]+", self.entry(word)) and not word.endswith("en"):
            return "O"
        return "O" if tag == "J" and not ENDING.search(word) else super().role(word, tag)

    def key(self, word: str) -> str:
        """Snowball unites a noun's forms, but also "Spiel" and "Spieler"."""
        return self.stored_key(word) + "[er]" * self.nouns.is_derived(word)

    def is_plural(self, form: Words) -> bool:
        return False

    def awkwardness(self, form: Words) -> int:
        adjectives = sum({"e": 0, "s": 0, "r": 1}.get(word[-1], 2) for word in filter(self._declines, form[:-1]))
        return adjectives + bool(re.search(r"(e|[^sui])s$|[^e]n$", form[-1]) or self.nouns.is_dative(form[-1]))

    def running(self, words: Sequence[str]) -> str:
        """Mend a phrase that was seen only in another case: "neuronalen Netzen" gives "neuronale Netze"."""
        *modifiers, noun = words
        seen = "".join(ENDING.findall(word)[0] for word in modifiers[-1:] if self._declines(word))
        nominative = noun if seen in ("e", "es") else self.nouns.nominative(noun)
        is_foreign_name = modifiers and not seen and not self.entry(nominative)
        noun = noun if is_foreign_name else nominative
        gender = "n" if seen == "es" else "p" if seen == "e" and noun.endswith("en") else self.nouns.gender(noun)
        ending = STRONG_ENDINGS.get(gender, seen if seen == "e" else "er")
        return self.written([*(ENDING.sub(ending, one) if self._declines(one) else one for one in modifiers), noun])

    def _declines(self, word: str) -> bool:
        """Tell whether a word before a noun agrees with it. Not so in "Wiener Kongress" or "achtziger Jahre"."""
        if not ENDING.search(word) or DECADE.search(word) or word in self.function_words:
            return False
        if word.islower():
            return bool(re.search("[JEDV]", self.entry(word) or "J"))
        return bool(ADJECTIVE.search(word) or re.search("[JE]", self.entry(ENDING.sub("e", word))))


LANGUAGE = German
