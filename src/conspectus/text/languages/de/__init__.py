"""German."""

import re
from collections.abc import Sequence
from functools import cached_property

from conspectus.text.languages.base import Words
from conspectus.text.languages.compounding import Compounding
from conspectus.text.languages.frequencies import share
from conspectus.text.languages.lexicon import Chances

ORDINAL = re.compile(r"(?<!\S)(?<!\bauf )(?<!\bum )(?<!Platz )(?<!Seite )(?<!Rang )(?:\d{1,3}|[IVX]{1,4})\. (?=(\w+))")
OPENING_NUMBER = re.compile(r"(?<=[a-zäöüß]{5}\. )\d")  # The splitter would let no sentence open with one.
FEMININE = re.compile(r"(?i)(e|en|ung|heit|keit|ion|schaft|tät|ur|ik|enz|anz|ei|in)$")
NEUTER = re.compile(r"(?i)(um|ment|ma|o|nis|ing|land)$")
ADJECTIVE = re.compile("(?:isch|lich)e[mnrs]?$")
AS_COMMON = 0.3  # A plural without the n of the dative has at least this share of the uses of the form with it.


class German(Compounding):
    names = ("german", "deutsch")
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

    def masked(self, text: str) -> str:
        """A full stop makes an ordinal of a number before a noun: "im 19. Jahrhundert"."""

        def ordinal(found: re.Match[str]) -> str:
            is_end = found[1].istitle() and self.entry(found[1])[:1] in tuple("TUPKRA")
            return found[0] if is_end else found[0].replace(".", "x")

        return OPENING_NUMBER.sub("X", ORDINAL.sub(ordinal, super().masked(text)))

    def by_case(self, word: str, chances: Chances, is_cased: bool) -> Chances:
        """Every noun has a capital. So has the adjective of a name, and any word that opens a sentence."""
        if not is_cased:
            return chances
        if word[0].islower():
            return {state: chance for state, chance in chances.items() if state not in "NX"} or {"O": 1.0}
        if ADJECTIVE.search(word) and not re.search("[NSFX]", self.entry(word)):
            return {"J": 1.0}
        if word.lower() in self.function_words and "N" not in chances:
            return chances
        states = "NXJ" if self.entry(word) else "NX"
        return {"N": 0.1} | {state: chance for state, chance in chances.items() if state in states}

    def is_in_name(self, words: Sequence[str], place: int) -> bool:
        return words[place].istitle() and not self.entry(words[place]) and not self.is_compound(words[place])

    def role(self, word: str, tag: str) -> str:
        """Only an inflected adjective belongs to the noun after it, and none is a subject alone."""
        if tag == "N" and re.fullmatch("[JEVD]+", self.entry(word)) and not word.endswith("en"):
            return "O"
        return "O" if tag == "J" and not re.search("e[mnrs]?$", word) else super().role(word, tag)

    def key(self, word: str) -> str:
        return self.stored_key(word)

    def is_plural(self, form: Words) -> bool:
        return False

    def awkwardness(self, form: Words) -> int:
        adjectives = sum({"e": 0, "s": 0, "r": 1}.get(word[-1], 2) for word in self._adjectives(form))
        return adjectives + bool(re.search(r"(e|[^sui])s$|[^e]n$", form[-1]))

    def running(self, words: Sequence[str]) -> str:
        """Mend a phrase that was seen only in another case: "neuronalen Netzen" gives "neuronale Netze"."""
        *modifiers, noun = words
        noun, adjectives = self._nominative(noun), self._adjectives(words)
        ending = self._strong_ending(noun)
        return " ".join([*(re.sub("e[mnrs]?$", ending, one) if one in adjectives else one for one in modifiers), noun])

    def _adjectives(self, words: Sequence[str]) -> list[str]:
        """Those in a name may have a capital. Those of places never change: "Wiener Kongress"."""
        inflected = [word for word in words[:-1] if re.fullmatch(r".+e[mnrs]?", word)]
        return [
            word
            for word in inflected
            if (word.islower() or "J" in self.entry(word) or ADJECTIVE.search(word))
            and not (word.istitle() and word.endswith("er") and "J" not in self.entry(word[:-1]))
        ]

    def _nominative(self, noun: str) -> str:
        """Return a noun without the s of the genitive or the n of the dative plural. Its last part tells."""
        head = self.listed(noun).rpartition("-")[2]
        for ending in ("es", "s") if "S" not in self.entry(noun) and not re.search("[aoiuys]s$", head) else ():
            bare = head.removesuffix(ending)
            is_noun = re.fullmatch("[NFX][^f]*", self.entry(bare) or "X") and len(bare) > 3
            if is_noun and share(bare, self.code) > share(head, self.code) and noun.endswith(ending):
                return noun.removesuffix(ending)
        if re.search("e[lr]?n$", head) and share(head[:-1], self.code) > AS_COMMON * share(head, self.code):
            is_strong = head.endswith("en") and re.fullmatch("[NF][A-Z]*[mn]", self.entry(head[:-2]))
            is_strong = is_strong and not re.match("[NF][A-Z]*[mnf]", self.entry(head[:-1]) + " " + self.entry(head))
            if (
                self.entry(head[:-1]).startswith("S")
                or is_strong
                or (re.fullmatch("NS?[A-Z]*[mn]", self.entry(head[:-1])) and head[-2] != "e")
            ):
                return noun[:-1]
        return noun

    def _strong_ending(self, noun: str) -> str:
        """Return an adjective's ending before a noun with no article. The gender of one not listed is a guess."""
        tags = self.entry(noun)
        guess = "f" if FEMININE.search(noun) else "n" if NEUTER.search(noun) else "m"
        return "e" if tags.startswith("S") else {"m": "er", "n": "es"}.get(re.sub("[A-Z]", "", tags)[:1] or guess, "e")


LANGUAGE = German
