"""What French, Spanish, Italian and Portuguese share: a noun comes first, and its adjectives agree with it."""

import re
from collections.abc import Mapping, Sequence

from conspectus.text.languages.frequencies import share
from conspectus.text.languages.lexicon import Chances, genders
from conspectus.text.languages.listed import Listed

ELISION = re.compile(r"(\w{1,6}')(\w.*)")
CONJUGATED = 3.0  # Against 1 for all that the ending suggests, so that an article still makes a noun of it.


class Romance(Listed):
    """An elided word, such as the "l'" of "l'école", is a word of its own."""

    head_first = True
    shape = re.compile("X+|NJ{0,2}")
    link = re.compile("LA?")
    articles: frozenset[str] = frozenset()  # They may follow a link, and have the role A.
    noun_genders: Mapping[str, str] = {}  # The pattern of the endings that show each gender.
    adjective_genders: Mapping[str, str] = {}
    verb = re.compile("(?!)")  # An ending that only a verb has, or a pronoun that hangs on one.
    conjugations: Sequence[tuple[str, str]] = ()  # Endings that nouns have too, each with that of an infinitive.

    def pieces(self, token: str) -> Sequence[str]:
        found = ELISION.fullmatch(token)
        return found.groups() if found and self.entry(found[1]) and not self.entry(token) else (token,)

    def listed(self, word: str) -> str:
        return super().listed(word.removesuffix("'"))

    def chances(self, word: str, is_cased: bool) -> Chances:
        is_verb = (word.islower() or "-" in word) and not self.entry(word) and self.verb.search(word)
        return {"V": 1.0} if is_verb else super().chances(word, is_cased)

    def guess(self, word: str) -> Chances:
        singular = self.lexicon.chances(self.listed(self.lemma(word.lower())))
        if nominal := {state: chance for state, chance in singular.items() if state in "NJD"}:
            return nominal
        return super().guess(word) | ({"V": CONJUGATED} if self._is_conjugated(word) else {})

    def _is_conjugated(self, word: str) -> bool:
        """Tell whether a word has an infinitive in everyday use, and no plural: "stipule", but not "tirage"."""
        infinitives = (word.removesuffix(own) + other for own, other in self.conjugations if word.endswith(own))
        return any(share(one, self.code) for one in infinitives) and not share(self.plural(word), self.code)

    def plural(self, word: str) -> str:
        """Return the plural that a word would have if it were a regular noun."""
        return f"{word}s"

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

    def are_linked(self, words: Sequence[str], roles: str, start: int, middle: int, after: int, stop: int) -> bool:
        """A name takes a word with a capital that says nothing alone: "Corée du Nord"."""
        ends_name = middle + 1 == after == stop - 1 and words[after].istitle() and self.is_filler(words[after])
        return (ends_name and roles[middle] == "L") or super().are_linked(words, roles, start, middle, after, stop)

    def agree(self, noun: str, adjective: str) -> bool:
        """Tell whether an adjective may be that of a noun."""
        listed = genders(self.entry(self.lemma(noun.lower())))
        both = {listed or _gender(noun, self.noun_genders), _gender(adjective, self.adjective_genders)}
        return both != {"m", "f"} and self.agree_in_number(noun, adjective)

    def agree_in_number(self, noun: str, adjective: str) -> bool:
        """Tell whether both may be singular, or both plural."""
        if adjective[-1] in "sx":
            return noun[-1] in "sx" or not self.is_plural((adjective,))
        return not self.is_plural((noun,))

    def written(self, words: Sequence[str]) -> str:
        return " ".join(words).replace("' ", "'")


def _gender(word: str, endings: Mapping[str, str]) -> str:
    return next((gender for gender, ending in endings.items() if re.search(f"(?:{ending})$", word)), "")
