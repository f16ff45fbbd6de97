"""Writing a phrase as a person would in a heading: with only the capitals that it needs."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from conspectus.text import languages
from conspectus.text.analysis import BOUNDARY, Analysis
from conspectus.text.languages.base import Words as Words
from conspectus.text.languages.frequencies import zipf

LOWER_CASE_SHARE = 0.2
EVERYDAY_ZIPF = 3.0


class Capitals:
    """How some documents write each word where neither a title nor the start of a sentence forces a capital."""

    def __init__(self, analyses: Iterable[Analysis]) -> None:
        words: Counter[str] = Counter()
        self.phrases: Counter[Words] = Counter()
        for analysis in analyses:
            if not languages.get(analysis.language).has_title_case:
                self.phrases.update(_inner_phrases(analysis))
            text = analysis.words[analysis.title_stop :]
            words.update([word for before, word in pairwise(text) if before != BOUNDARY])
        self.seen: Counter[str] = Counter()
        for word, count in words.items():
            for part in word.split("-"):
                self.seen[part] += count

    def natural(self, words: Sequence[str], language: str, forms: Iterable[Words] = ()) -> Words:
        """Return the words with only the capitals that they need. `forms` are the phrase's spellings, if known."""
        if languages.get(language).capitalises_nouns:
            return tuple(map(self._as_mostly, words))
        if self.phrases[tuple(words)] > self.phrases[tuple(map(str.lower, words))]:
            return tuple(words)
        plain = tuple("-".join(self._natural(part, language) for part in word.split("-")) for word in words)
        # "American Headache Society" is a name: it holds a proper noun, and its last word is never in lower case.
        named = any(map(str.istitle, plain)) and forms and all(form[-1].istitle() for form in forms)
        return tuple(words) if named and self.seen[words[-1]] else plain

    def _as_mostly(self, word: str) -> str:
        forms = (word, word.lower(), word.capitalize()) if word.isupper() else (word, word.lower())
        return max(forms, key=self.seen.__getitem__)

    def _natural(self, word: str, language: str) -> str:
        lower, title, upper = (self.seen[form] for form in (word.lower(), word.capitalize(), word.upper()))
        if len(word) == 1 or not (word.istitle() or word.islower() or (word.isupper() and lower > upper)):
            return word
        if upper > max(lower, title):
            return word.upper()
        if lower + title == 0:
            return word.lower() if zipf(word, language) >= EVERYDAY_ZIPF else word
        common = lower >= LOWER_CASE_SHARE * (lower + title) or word.lower() in languages.get(language).function_words
        return word.lower() if common else word.capitalize()


def _inner_phrases(analysis: Analysis) -> Iterator[Words]:
    """Yield the phrases of several words whose capitals are their own: "Instituto Nacional Electoral"."""
    for _, start, stop, _, _ in analysis.mentions:
        if stop - start > 1 and start > analysis.title_stop and analysis.words[start - 1][0].isalnum():
            yield tuple(analysis.words[start:stop])


def heading(text: str) -> str:
    """Return the text with a first capital, unless its case has a meaning: p53, mRNA, d-wave."""
    first = re.split(r"[ ,\-']", text)[0]
    return text[0].upper() + text[1:] if len(first) > 1 and first.isalpha() and first.islower() else text
