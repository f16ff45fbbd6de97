"""Arabic. Conjunctions and some prepositions hang on the next word, and pronouns on the one before."""

import re
from collections.abc import Sequence

from conspectus.text.languages.base import Words
from conspectus.text.languages.frequencies import share
from conspectus.text.languages.lexicon import Chances
from conspectus.text.languages.listed import Listed

ARTICLE = "ال"
MARKS = re.compile("[\u064b-\u065f\u0670\u0640]")  # Vowels, and the stroke that stretches a word.
PREFIXES = re.compile("([وف]?)([بكل]?)(.{2,})")
PRONOUN = re.compile("(.{2,}?)(ها|هما|هم|هن|كم|نا|ه|ك|ي)")
PLAIN_LETTERS = str.maketrans("أإآى", "اااي")
AS_A_PREFIX = 3  # A word that is not listed has a prefix if it is so many times as common without it.


class Arabic(Listed):
    """In a role, a small letter stands for a word without the article."""

    names = ("arabic", "العربية")
    head_first = cuts_words = True
    shape = re.compile("n?NJ{0,2}|n?X+|nj{0,2}")
    plurals = (("ات", "ة"), ("ات", ""), ("ون", ""), ("ين", ""), ("ا", ""))

    def pieces(self, token: str) -> Sequence[str]:
        word = MARKS.sub("", token) or token
        if self.entry(word) or not (found := PREFIXES.fullmatch(word)):
            return (word,)
        conjunction, preposition, rest = found.groups()
        bare = "ا" + rest if preposition == "ل" and rest.startswith("ل") else rest  # The article loses its alef there.
        cuts = [(conjunction, preposition + rest), (conjunction, preposition, bare), (conjunction, preposition, rest)]
        cuts = [own for cut in cuts if len(own := tuple(filter(None, cut))) > 1]
        known = (cut for cut in cuts if self.entry(cut[-1]))
        least = AS_A_PREFIX * share(word, self.code)
        likely = (cut for cut in cuts if cut[-1].startswith(ARTICLE) or share(cut[-1], self.code) > least)
        return next(known, None) or next(likely, (word,))

    def listed(self, word: str) -> str:
        own = super().listed(word)
        return own if own in self.lexicon else _bare(own)

    def chances(self, word: str, is_cased: bool) -> Chances:
        if len(word) == 1 and word in "وفبكل":
            return {"K" if word in "وف" else "P": 1.0}
        chances = super().chances(word, is_cased)
        if self.listed(word) == word or word.isascii():
            return chances
        return {state: chance for state, chance in chances.items() if state in "NJX"} or {"J": 0.5, "N": 0.5}

    def guess(self, word: str) -> Chances:
        """A noun with a pronoun is in no phrase."""
        if word.isascii():
            return {"X": 1.0}
        if word.startswith(ARTICLE):
            return super().guess(word)
        if (found := PRONOUN.fullmatch(word)) and any(map(self.entry, (found[1], re.sub("ت$", "ة", found[1])))):
            return {"O": 1.0} if found[2] != "ي" else {"O": 0.5, "J": 0.5}
        return {"V": 1.0} if re.match("س?[يت].{2,}[^ة]$", word) and not word.endswith("ات") else super().guess(word)

    def lemma(self, word: str) -> str:
        bare = self.listed(word)
        return (lemma if self.entry(lemma := super().lemma(bare)) else bare).translate(PLAIN_LETTERS)

    def role(self, word: str, tag: str) -> str:
        role = super().role(word, tag) if len(word) > 1 else "O"
        is_accusative = role in "NJ" and word.endswith("ا") and re.search("[NSFJE]", self.entry(word[:-1]))
        return "O" if is_accusative else role.lower() if role in "NJ" and not word.startswith(ARTICLE) else role

    def is_plural(self, form: Words) -> bool:
        return "S" in self.entry(form[0])

    def awkwardness(self, form: Words) -> int:
        """A heading has the article."""
        return not form[-1].startswith(ARTICLE)

    def running(self, words: Sequence[str]) -> str:
        """A sound plural ends in ون in the nominative, and so do its adjectives."""
        if self.is_plural(tuple(words)) and words[0].endswith("ين") and self.entry(words[0][:-2]):
            words = [re.sub("ين$", "ون", word) for word in words]
        return " ".join(words)

    def joined(self, first: str, second: str) -> str:
        return f"{first} و{second}"


def _bare(word: str) -> str:
    return word.removeprefix(ARTICLE) if len(word) > 3 else word


LANGUAGE = Arabic
