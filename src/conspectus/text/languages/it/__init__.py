"""Italian."""

import re

from conspectus.text.languages.base import Words
from conspectus.text.languages.romance import Romance

CLASHES = frozenset({"oa", "oi", "ai", "ia", "io", "ao"})  # The last letters of a noun, and of an adjective.


class Italian(Romance):
    names = ("italian", "italiano")
    conjunction = "e"
    cuts_words = True
    links = frozenset({"di", "d'", "del", "dello", "della", "dell'", "dei", "degli", "delle"})
    clitic = re.compile(r"(?:[aei]r|[ae]ndo)(?:si|mi|ti|ci|vi|ne|gli|l[oaie])$")
    plurals = (("che", "ca"), ("ghe", "ga"), ("chi", "co"), ("ghi", "go"), ("ioni", "ione"), ("ori", "ore"),
               ("i", "o"), ("i", "e"), ("i", "io"), ("i", "a"), ("e", "a"))  # fmt: skip

    def lemma(self, word: str) -> str:
        """A final e marks a plural only beside a singular in a: "nazionale" is none."""
        lemma = super().lemma(word)
        return word if word.endswith("e") and "S" not in self.entry(word) and not self.entry(lemma) else lemma

    def agree(self, noun: str, adjective: str) -> bool:
        """Greek nouns are masculine, and some in i are singular: "sistema nervoso", "crisi economica"."""
        return noun[-1] + adjective[-1] not in CLASHES or noun.endswith(("ma", "ta", "si"))

    def is_plural(self, form: Words) -> bool:
        return "S" in self.entry(form[0])


LANGUAGE = Italian
