"""The user's own lists: terms to ignore, and terms that mean the same."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from conspectus.text.lexicon import SUPPORTED
from conspectus.text.tokens import tokenize
from conspectus.text.variants import phrase_key


class Preferences:
    """Both lists, matched like any phrase: whatever the letter case, the plural or the hyphens."""

    def __init__(self, ignore: Iterable[str] = (), synonyms: Iterable[Sequence[str]] = ()) -> None:
        self.ignored = {key for term in ignore for key in _keys(term)}
        self.preferred = {key: group[0] for group in synonyms for term in group for key in _keys(term)}

    def ignores(self, words: Sequence[str], language: str) -> bool:
        """Tell whether the phrase is an ignored term, or has one among its words."""
        if not self.ignored:
            return False
        parts = [part for word in words for part in word.split("-")]
        spans = combinations(range(len(parts) + 1), 2)
        return any(phrase_key(parts[start:stop], language) in self.ignored for start, stop in spans)


def _keys(term: str) -> set[str]:
    spellings = (term, term.lower(), term.upper())
    return {phrase_key(tokenize(spelling)[0], language) for spelling in spellings for language in SUPPORTED} - {""}
