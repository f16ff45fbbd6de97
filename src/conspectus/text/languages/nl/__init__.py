"""Dutch."""

import re
from collections.abc import Sequence

from conspectus.text.languages.compounding import Compounding
from conspectus.text.languages.frequencies import share
from conspectus.text.languages.lexicon import Chances


class Dutch(Compounding):
    names = ("dutch", "nederlands")
    denials = frozenset({"geen", "niet", "niets"})
    conjunction = "en"
    joints = ("", "s", "e", "en")
    short_nouns = frozenset({"gas", "zee", "weg", "ijs", "dag", "bus", "wet", "bio", "net"})
    suffixes = frozenset({"heid", "heden", "schap", "lijk", "lijke", "ingen", "baar", "eren", "ties", "ring", "ringen"})
    plurals = (("'s", ""), ("heden", "heid"), ("s", ""), ("en", ""), ("n", ""), ("ën", ""), ("zen", "s"), ("ven", "f"))

    def lemma(self, word: str) -> str:
        """A syllable that closes doubles its vowel or halves its consonant: "scholen", "katten"."""
        head = self.listed(word)
        if head != word and word.endswith(head):
            return word.removesuffix(head) + self.lemma(head)
        if self.entry(word).startswith("J") and word.endswith("e"):
            return self._uninflected(word)
        if "S" in self.entry(word) and word.endswith("en"):
            listed = [form for form in _closed(word[:-2]) if re.match("[NF]", self.lexicon.get(form, ""))]
            return listed[0] if listed else super().lemma(word)
        return super().lemma(word)

    def by_case(self, word: str, chances: Chances, is_cased: bool) -> Chances:
        """The adjective of a place has a capital too."""
        return chances if word.endswith("se") and "J" in chances else super().by_case(word, chances, is_cased)

    def is_in_name(self, words: Sequence[str], place: int) -> bool:
        return super().is_in_name(words, place) and not words[place].endswith("se")

    def running(self, words: Sequence[str]) -> str:
        """Without its article, a neuter noun takes a bare adjective: "het openbare vervoer", "openbaar vervoer"."""
        *modifiers, noun = words
        if "n" in self.entry(noun) and not self.is_plural((noun,)) and noun.islower():
            modifiers = [self._uninflected(word) if word.endswith("e") else word for word in modifiers]
        return " ".join([*modifiers, noun])

    def _uninflected(self, adjective: str) -> str:
        forms = _closed(adjective[:-1])
        listed = [form for form in forms if re.search("[JED]", self.lexicon.get(form.lower(), ""))]
        return listed[0] if listed else max(forms, key=lambda form: share(form, self.code))


def _closed(stem: str) -> list[str]:
    """Return how a stem may be spelled without its ending."""
    voiceless = stem.translate(str.maketrans("vz", "fs"))[-1:]
    long = re.sub("([aeou])(.)$", r"\1\1\2", stem[:-1] + voiceless)
    return [long, stem[:-1] + voiceless, re.sub(r"(.)\1$", r"\1", stem)]


LANGUAGE = Dutch
