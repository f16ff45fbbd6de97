"""German."""

import re
from collections.abc import Sequence
from functools import cached_property

from conspectus.text.languages.base import Words
from conspectus.text.languages.compounding import SHORTEST_HEAD, Compounding
from conspectus.text.languages.lexicon import Chances

ORDINAL = re.compile(r"(?<!\S)(?<!\bauf )(?<!\bum )(?<!Platz )(?<!Seite )(?<!Rang )(?:\d{1,3}|[IVX]{1,4})\. (?=(\w+))")
OPENING_NUMBER = re.compile(r"(?<=[a-zäöüß]{5}\. )\d")  # The splitter would let no sentence open with one.
FEMININE = re.compile(r"(?i)(e|ung|heit|keit|ion|schaft|tät|ur|ik|enz|anz|ei|in)$")
NEUTER = re.compile(r"(?i)(en|um|ment|ma|o|nis|ing)$")
WEAK_PLURAL = re.compile(r"(e|ung|heit|keit|ion|schaft|tät|ur|ik|enz|anz|or|ent|ist|in|at|mensch|um|a|t)$")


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
        kept = {
            state: chance for state, chance in chances.items() if state in "NX" or (state == "J" and self.entry(word))
        }
        is_function = word.lower() in self.function_words and "N" not in kept
        return chances if is_function else kept if kept.keys() - {"J"} else kept | {"N": 0.2}

    def role(self, word: str, tag: str) -> str:
        """Only an inflected adjective belongs to the noun after it."""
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
        adjectives = self._adjectives(words)
        if not adjectives and not noun.endswith(("n", "s")):
            return " ".join(words)
        lemma = self._dictionary_form(noun)
        added = noun.casefold().removeprefix(lemma.casefold())  # The dictionary has the old spelling: "Prozeß".
        if added in ("s", "es") and not re.search("[aoiy]$|[A-Z].*[A-Z]", lemma):
            noun = noun.removesuffix(added)
        elif noun != lemma and noun.endswith("n") and not WEAK_PLURAL.search(lemma):
            noun = noun[:-1] if self._dictionary_form(noun[:-1]) == lemma else noun
        ending = self._strong_ending(noun, noun.casefold() != lemma.casefold())
        return " ".join([*(re.sub("e[mnrs]?$", ending, one) if one in adjectives else one for one in modifiers), noun])

    def _adjectives(self, words: Sequence[str]) -> list[str]:
        """Those in a name may have a capital. Those of places never change: "Wiener Kongress"."""
        inflected = [word for word in words[:-1] if re.fullmatch(r".+e[mnrs]?", word)]
        return [
            word
            for word in inflected
            if (word.islower() or "J" in self.entry(word) or re.search("(lich|isch)e.?$", word))
            and not (word.istitle() and word.endswith("er") and "J" not in self.entry(word[:-1]))
        ]

    def _dictionary_form(self, noun: str) -> str:
        """A compound that the dictionary lacks inflects as its last part does."""
        import simplemma

        for start in (0, *range(SHORTEST_HEAD, len(noun) - SHORTEST_HEAD + 1)):
            head = noun[start:].capitalize() if start else noun
            if simplemma.is_known(head, "de") and (not start or noun[:start].lower() in self.constituents(noun)):
                lemma = simplemma.lemmatize(head, "de")
                return noun[: start + 1] + lemma[1:] if start else lemma
        return noun

    def _strong_ending(self, noun: str, plural: bool) -> str:
        """Return an adjective's ending before a noun with no article. The gender of one not listed is a guess."""
        tags = self.entry(noun)
        gender = re.sub("[A-Z]", "", tags)[:1] or (
            "f" if FEMININE.search(noun) else "n" if NEUTER.search(noun) else "m"
        )
        return "e" if plural or tags.startswith("S") else {"m": "er", "n": "es"}.get(gender, "e")


LANGUAGE = German
