"""The gender and the nominative of a German noun, from the listed noun that it is a form of or ends with."""

import re
from collections.abc import Callable

from conspectus.text.languages.frequencies import share
from conspectus.text.languages.lexicon import genders

PLAIN = str.maketrans("äöüÄÖÜ", "aouAOU")
GUESSES = {  # The gender of a noun that is not listed. The first that fits wins.
    "n": re.compile(r"(?i)(?:um|ment|ma|o|nis|ing|land|chen|lein|at|ett)$|^ge.*[^egnt]$"),
    "f": re.compile(r"(?:e|ung|heit|keit|ion|schaft|tät|ur|ik|enz|anz|ei|in|a)$"),
    "p": re.compile(r"en$|[^aeiousß]s$"),
}
# Their plurals end in -en in every case.
WEAK = re.compile(
    r"(?i)(?:(?<!m)ent|ant|ist|(?:id|ld|kr|om|ik)at|.[^t]or|[acikns]tor|graf|soph|nom|pilot|idiot|planet|athlet|architekt"
    r"|mensch|herr|prinz|fürst|held|bär|typ|fakt|proband|favorit|satellit|staat|schmerz|strahl|nerv|insekt|bett|hemd)$"
)
DATIVE = re.compile("(?<!haus)(?<!hof)e[lr]?n$")  # Places end in -hausen and -hofen.
SHORT_NAME = 6  # Letters. Without its s, one may be another word by chance.
AS_COMMON = 0.3  # A plural without the n of the dative has at least this share of the uses of the form with it.


class Nouns:
    """`entry` gives the tags of a word, or of its last part."""

    def __init__(self, entry: Callable[[str], str]) -> None:
        self.entry = entry

    def gender(self, noun: str) -> str:
        """Return m, f, n, or p for a plural. It is empty if not even the ending tells."""
        if self.entry(noun).startswith("S"):
            return "p"
        if listed := self._listed_gender(noun):
            return listed
        return "p" if self._singular(noun) else next((own for own in GUESSES if GUESSES[own].search(noun)), "")

    def nominative(self, noun: str) -> str:
        """Return a noun without the ending of its case. It stays if it may be a plural as it is."""
        if self.is_dative(noun):
            return noun[:-1]
        if self._listed_gender(noun) or re.search("[SX]", self.entry(noun)):
            return noun
        if noun.endswith("en") and self.entry(noun) == "N" and self._listed_gender(noun[:-2]) == "m":
            return noun[:-2] if WEAK.search(noun[:-2]) else noun
        return self._without_genitive(noun) if re.search("[^aiosuy]s$|[aeä]us$|sses$", noun) else noun

    def is_dative(self, noun: str) -> bool:
        """Tell whether a noun is a plural with the n of the dative: "Netzen" and "Kindern", but not "Lampen"."""
        plural = noun[:-1]
        if not DATIVE.search(noun) or self._listed_gender(noun) or self.entry(noun).startswith("X"):
            return False
        if gender := self._listed_gender(plural):
            return gender != "f" and (plural[-1] != "e" or "S" in self.entry(plural))
        if singular := self._singular(plural):
            has_umlaut = not plural.startswith(singular)
            return has_umlaut or not (self._listed_gender(singular) == "f" or WEAK.search(singular))
        is_common = share(plural, "de") > AS_COMMON * share(noun, "de")
        return self.entry(plural).startswith("S") or (is_common and share(noun[:-2], "de") > share(plural, "de"))

    def is_derived(self, word: str) -> bool:
        """Tell whether a word is a form of a noun in -er, beside another without that: "Schülern", "Schule"."""
        if not (found := re.fullmatch("(.{3,})er(?:[ns]|in|innen)?", word)):
            return False
        stem, plain = found[1], _without_umlaut(found[1])
        is_singular = self._listed_gender(f"{stem}er") or self._listed_gender(f"{plain}er")
        return bool(is_singular) and any(map(self._listed_gender, (stem, f"{stem}e", plain, f"{plain}e")))

    def _listed_gender(self, noun: str) -> str:
        return genders(self.entry(noun))[:1]

    def _singular(self, plural: str) -> str:
        """Return the listed singular of a plural in -e, in -er or with an umlaut, if there is one."""
        stems = [plural.removesuffix(ending) for ending in ("e", "er", "se", "")]
        forms = [form for stem in stems for form in (stem, _without_umlaut(stem)) if form != plural]
        found = next(filter(self._listed_gender, forms), "")
        is_agent = plural == f"{found}er" and self._listed_gender(found) != "n"
        return "" if is_agent else found

    def _without_genitive(self, noun: str) -> str:
        forms = [noun[:-2]] * noun.endswith(("es", "ens")) + [noun[:-1]] + [noun[:-3]] * noun.endswith("sses")
        listed = [form for form in forms if self._listed_gender(form) in ("m", "n") or self.entry(form) == "X"]
        is_commoner = not self.entry(noun) and AS_COMMON * share(noun[:-1], "de") > share(noun, "de")
        return max(listed, key=len, default=noun[:-1] if is_commoner and len(noun) > SHORT_NAME else noun)


def _without_umlaut(stem: str) -> str:
    return re.sub("[äöüÄÖÜ](?=u?[^aeiouäöü]*(?:e[lr])?$)", lambda found: found[0].translate(PLAIN), stem)
