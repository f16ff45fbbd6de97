"""What French, Spanish, Italian and Portuguese share: a noun comes first, and its adjectives agree with it."""

import re
from collections.abc import Sequence

from conspectus.text.languages.lexicon import Chances
from conspectus.text.languages.listed import Listed

ELISION = re.compile(r"(\w{1,6}')(\w.*)")


class Romance(Listed):
    """An elided word, such as the "l'" of "l'école", is a word of its own."""

    head_first = True
    shape = re.compile("X+|NJ{0,2}")
    link = re.compile("LA?")
    articles: frozenset[str] = frozenset()  # They may follow a link, and have the role A.
    clash = re.compile(r"(?<![mtíi])as? \w+os?$")  # A feminine noun and a masculine adjective.
    clitic = re.compile("(?!)")  # A pronoun that hangs on a verb.

    def pieces(self, token: str) -> Sequence[str]:
        found = ELISION.fullmatch(token)
        return found.groups() if found and self.entry(found[1]) and not self.entry(token) else (token,)

    def listed(self, word: str) -> str:
        return super().listed(word.removesuffix("'"))

    def guess(self, word: str) -> Chances:
        if self.clitic.search(word):
            return {"V": 1.0}
        singular = self.lexicon.chances(self.listed(self.lemma(word.lower())))
        return {state: chance for state, chance in singular.items() if state in "NJD"} or super().guess(word)

    def role(self, word: str, tag: str) -> str:
        if word.lower() in self.articles:
            return "A"
        return "O" if word.endswith("'") and word.lower() not in self.links else super().role(word, tag)

    def roles(self, words: Sequence[str], tags: str) -> str:
        """An adjective of another number belongs to an earlier noun: "mesures de santé publiques"."""

        def agreeing(found: re.Match[str]) -> str:
            noun, *others = words[found.start() : found.end()]
            count = next((n for n, word in enumerate(others) if not self.agree(noun, word)), len(others))
            return ("N" + "J" * count).ljust(len(found[0]), "O")

        return re.sub("NJ+", agreeing, super().roles(words, tags))

    def agree(self, noun: str, adjective: str) -> bool:
        """Tell whether an adjective may be that of a noun."""
        if adjective[-1] in "sx":
            is_same_number = noun[-1] in "sx" or not self.is_plural((adjective,))
        else:
            is_same_number = not self.is_plural((noun,))
        return is_same_number and not self.clash.search(f"{noun} {adjective}")

    def written(self, words: Sequence[str]) -> str:
        return " ".join(words).replace("' ", "'")
