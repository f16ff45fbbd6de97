"""Arabic. Conjunctions and some prepositions hang on the next word, and pronouns on the one before."""

import re
from collections.abc import Iterator, Sequence

from conspectus.text.languages.base import Span, Words
from conspectus.text.languages.frequencies import ARABIC_MARKS, share
from conspectus.text.languages.lexicon import Chances
from conspectus.text.languages.listed import Listed

ARTICLE = "ال"
PREFIXES = re.compile("([وف]?)([بكل]?)(.{2,})")
BEFORE_FOREIGN = re.compile(r"([وف]?)([بكل]?)(?:ال|ل)?([A-Za-z\d].*)")
PRONOUN = re.compile("(.{3,}?)(ها|هما|هم|هن|كم|نا|ه|ك|ي)")
VERBAL = re.compile("س?[يت].{2,}(?<!ات)(?<!ة)|.{2,}(?:[^ا]ت|وا)")
PERSON = re.compile("م.{2,}|.{3,}ي")  # A participle, or one who belongs to something.
PLAIN_LETTERS = str.maketrans("أإآى", "اااي")
AS_A_PREFIX = 3  # A word that is not listed has a prefix if it is so many times as common without it.


class Arabic(Listed):
    """In a role, a small letter stands for a word without the article, and a for a noun in the accusative."""

    names = ("arabic", "العربية")
    denials = frozenset({"لا", "ليس", "بدون"})
    head_first = cuts_words = True
    shape = re.compile("n{0,2}NJ{0,2}|n{0,2}X+|(?:nn?|a)j{0,2}")
    plurals = (("ات", "ة"), ("ات", ""), ("ون", ""), ("ين", ""), ("ا", ""))

    def pieces(self, token: str) -> Sequence[str]:
        word = ARABIC_MARKS.sub("", token) or token
        if found := BEFORE_FOREIGN.fullmatch(word):
            return tuple(filter(None, found.groups()))
        if self.entry(word) or not (found := PREFIXES.fullmatch(word)):
            return (word,)
        conjunction, preposition, rest = found.groups()
        bare = "ا" + rest if preposition == "ل" and rest.startswith("ل") else rest  # The article loses its alef there.
        cuts = [(conjunction, preposition + rest), (conjunction, preposition, bare), (conjunction, preposition, rest)]
        cuts = [own for cut in cuts if len(own := tuple(filter(None, cut))) > 1 and self._is_freed(own[-1], word)]
        return max(cuts, key=lambda cut: (bool(self.entry(cut[-1])), self._share(cut[-1])), default=(word,))

    def listed(self, word: str) -> str:
        own = super().listed(word)
        if own in self.lexicon:
            return own
        return own[:-1] if self._is_accusative(own) else _bare(own)

    def chances(self, word: str, is_cased: bool) -> Chances:
        if len(word) == 1 and word in "وفبكل":
            return {"K" if word in "وف" else "P": 1.0}
        if word.endswith(("يون", "يين")) and self.entry(word)[:1] in "SJ":  # "Syrians" is also "Syrian".
            return {"N": 0.4, "J": 0.6}
        chances = super().chances(word, is_cased)
        if self.listed(word) == word or not word.isalpha() or word.isascii():
            return chances
        return {state: chance for state, chance in chances.items() if state in "NJX"} or {"J": 0.5, "N": 0.5}

    def guess(self, word: str) -> Chances:
        """Only nouns and adjectives are seen with the article. A noun with a pronoun is in no phrase."""
        if word.isascii():
            return {"X": 1.0}
        bare = self.listed(word)
        if bare != word or self._share(ARTICLE + re.sub("[يو]ن$", "", word)) or word.endswith(("ة", "ات", "تين")):
            return {"J": 0.8, "N": 0.2} if bare.endswith(("ي", "ية", "يين", "يون")) else {"N": 0.8, "J": 0.2}
        if (found := PRONOUN.fullmatch(word)) and any(map(self.entry, (found[1], re.sub("ت$", "ة", found[1])))):
            return {"O": 1.0}
        has_present = self._share("ي" + re.sub("^(?:س?[أن]|ا)", "", word))
        return {"V": 1.0} if has_present or VERBAL.fullmatch(word) else {"X": 1.0}

    def lemma(self, word: str) -> str:
        bare = self.listed(word)
        bare = _bare(bare) if self.entry(_bare(bare)) and "X" not in self.entry(bare) else bare
        return (lemma if self.entry(lemma := super().lemma(bare)) else bare).translate(PLAIN_LETTERS)

    def role(self, word: str, tag: str) -> str:
        role = super().role(word, tag) if len(word) > 1 else "O"
        if role == "N" and self._is_accusative(word):
            return "a"
        return role.lower() if role in "NJ" and not word.startswith(ARTICLE) else role

    def phrases(self, words: Sequence[str], tags: str) -> Iterator[Span]:
        """An adjective may belong to any noun before it, so a part of a phrase may have one without its noun."""
        for span in super().phrases(words, tags):
            own = list(zip(words[span.start : span.stop], tags[span.start : span.stop], strict=True))
            nouns = [word for word, tag in own if tag != "J"]
            if all(any(self._agrees(noun, word) for noun in nouns) for word, tag in own if tag == "J"):
                yield span

    def is_plural(self, form: Words) -> bool:
        return "S" in self.entry(form[0])

    def awkwardness(self, form: Words) -> int:
        """A heading has the article."""
        return not form[-1].startswith(ARTICLE)

    def running(self, words: Sequence[str]) -> str:
        """The head and its adjectives are in the nominative, and all is definite that everyday text has so."""
        words = [word[:-1] if self._is_accusative(word) else word for word in words]
        is_construct = len(words) > 1 and not words[0].startswith(ARTICLE) and self._likeliest(words[1]) != "J"
        if is_construct:
            genitive = self._definite(words[1:]) if self.entry(words[1]) else words[1:]
            return " ".join([self._nominative(words[0], is_construct=True), *genitive])
        head = self._nominative(words[0])
        adjectives = [word if head == words[0] else re.sub("ين$", head[-2:], word) for word in words[1:]]
        return " ".join(self._definite([head, *adjectives]))

    def joined(self, first: str, second: str) -> str:
        return f"{first} و{second}"

    def _share(self, word: str) -> float:
        return share(word, self.code)

    def _likeliest(self, word: str) -> str:
        chances = self.states(word, False)
        return max(chances, key=chances.__getitem__)

    def _is_freed(self, rest: str, word: str) -> bool:
        """Tell whether a word is likelier to be this rest with a prefix than a name such as كاليفورنيا."""
        if self._share(ARTICLE + word):
            return False
        if self.entry(rest).startswith("X") or (rest.startswith(ARTICLE) and not self.entry(rest)):
            return self._share(rest) >= self._share(word)
        if self.entry(rest):
            return True
        if re.fullmatch("و(?:[مأإ]|يت).{4,}", word) and not self._share(word):
            return rest == word[1:]
        return len(rest) > 3 and self._share(rest) > AS_A_PREFIX * self._share(word)

    def _is_accusative(self, word: str) -> bool:
        is_marked = len(word) > 3 and word.endswith("ا") and self.lexicon.get(word, "N")[0] in "NFJE"
        is_commoner = self._share(word[:-1]) and not self._share(word) and "X" not in self.lexicon.get(word[:-1], "")
        return is_marked and bool(is_commoner or self._share(ARTICLE + word[:-1]) > self._share(ARTICLE + word))

    def _agrees(self, noun: str, adjective: str) -> bool:
        """The plural of a thing counts as feminine, and a noun that is not listed may be one."""
        if adjective.endswith("ة"):
            is_singular = self.entry(noun) and "S" not in self.entry(noun)
            return not is_singular or noun.endswith(("ة", "ى", "اء")) or _bare(noun) in self.word_list("feminine")
        return adjective.endswith(("ى", "اء", "ات", "تين", "تان")) or not noun.endswith(("ة", "ات"))

    def _nominative(self, word: str, is_construct: bool = False) -> str:
        """A sound plural ends in ون and a dual in ان. Both lose the ن before a genitive."""
        stem = word.removesuffix("ن").removesuffix("ي")
        is_oblique = word.endswith("ين") or (word.endswith("ي") and self.entry(word).startswith("S"))
        if not is_oblique or self.entry(word).startswith(("N", "X")):
            return word
        bare = _bare(stem)
        is_dual = bare.endswith("ت") and self.entry(bare[:-1] + "ة")
        is_person = self._share(ARTICLE + bare + "ون") or (PERSON.fullmatch(bare) and not self.entry(bare))
        if not (is_dual or is_person or self.entry(bare)):
            return word
        return stem + ("و" if is_person and not is_dual else "ا") + ("" if is_construct else "ن")

    def _definite(self, words: list[str]) -> list[str]:
        is_common = all(self._likeliest(word) in "NJ" and not word.startswith(ARTICLE) for word in words)
        if not is_common or not self._share(ARTICLE + words[0]) or "N" in map(self._likeliest, words[1:]):
            return words
        return [ARTICLE + word for word in words]


def _bare(word: str) -> str:
    return word.removeprefix(ARTICLE) if len(word) > 3 else word


LANGUAGE = Arabic
