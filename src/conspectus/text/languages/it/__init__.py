"""Italian."""

import re
from types import MappingProxyType

from conspectus.text.languages.base import Words
from conspectus.text.languages.romance import Romance


class Italian(Romance):
    names = ("italian", "italiano")
    denials = frozenset({"no", "non", "nessun", "nessuna", "niente"})
    conjunction = "e"
    cuts_words = True
    links = frozenset({"di", "d'", "del", "dello", "della", "dell'", "dei", "degli", "delle"})
    verb = re.compile(
        r"(?:[aei]r|[ae]ndo)(?:si|mi|ti|ci|vi|ne|gli|l[oaie])$|(?:[aei]ssero|[aei]rono|[ae]vano|ranno|ò|[^d]ì)$"
    )
    conjugations = (("a", "are"), ("ano", "are"), ("ino", "are"), ("e", "ere"), ("ono", "ere"), ("ava", "are"))
    noun_genders = MappingProxyType({"f": "(?<![mt])a|[zs]ione|tà", "m": "o"})
    adjective_genders = MappingProxyType({"f": "(?<!ist)a|che", "m": "o"})
    plurals = (("che", "ca"), ("ghe", "ga"), ("chi", "co"), ("ghi", "go"), ("ioni", "ione"), ("ori", "ore"),
               ("i", "o"), ("i", "e"), ("i", "io"), ("i", "a"), ("e", "a"))  # fmt: skip

    def lemma(self, word: str) -> str:
        """A final e marks a plural only beside a singular in a: "nazionale" is none."""
        lemma = super().lemma(word)
        return word if word.endswith("e") and "S" not in self.entry(word) and not self.entry(lemma) else lemma

    def plural(self, word: str) -> str:
        return word[:-1] + ("e" if word.endswith("a") else "i")

    def agree_in_number(self, noun: str, adjective: str) -> bool:
        """Some nouns in i are singular: "crisi economica"."""
        return noun[-1] + adjective[-1] not in ("oi", "ai", "ia", "io") or noun.endswith("si")

    def is_plural(self, form: Words) -> bool:
        return "S" in self.entry(form[0])


LANGUAGE = Italian
