"""Putting the user's preferred names in place of their synonyms, so that no later step meets the other word."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from conspectus.text import languages
from conspectus.text.analysis import Analysis
from conspectus.text.phrases import Mention
from conspectus.text.spelling import Words
from conspectus.text.tokens import label_words
from conspectus.text.variants import phrase_key, word_key


class Swap(NamedTuple):
    """`words[start:stop]` are to be `new`."""

    start: int
    stop: int
    new: Words


class Synonyms:
    """The groups in one language. `names` has the preferred names by key."""

    def __init__(self, groups: Iterable[Sequence[str]], language: str) -> None:
        self.language, self._names, self._sizes = language, dict[str, str](), set[tuple[str, int]]()
        for group in (group for group in groups if group and label_words(group[0], language)):
            name = self._last_name(group[0])
            for words in (label_words(term, language) for term in group):
                self._names |= dict.fromkeys(keys := term_keys(words, language), name)
                self._sizes |= {(key, len(words)) for key in keys}
        self._names = {key: self._last_name(name) for key, name in self._names.items()}
        self.names = {self._key(name): name for name in self._names.values()}
        self._openings = {key[:length] for key in self._names for length in range(1, len(key) + 1)}

    def in_words(self, words: Sequence[str]) -> Words:
        """Return a phrase with the preferred names."""
        return tuple(_swapped(words, list(self._swaps(words))))

    def in_text(self, text: str) -> str:
        """Return a keyword or label with the preferred names, and untouched if it has no synonym."""
        words = label_words(text, self.language)
        return text if (new := self.in_words(words)) == words else languages.get(self.language).written(new)

    def in_analysis(self, analysis: Analysis) -> Analysis:
        """Return the analysis as if the text had the preferred names. The document itself stays as it is."""
        if not self._names:
            return analysis
        old = analysis.words
        swaps = list(self._swaps(old, {(mention.start, mention.stop) for mention in analysis.mentions}))
        words, places = _swapped(old, swaps), _places(len(old), swaps)
        tags = [swap._replace(new=tuple(analysis.tags[swap.stop - 1] * len(swap.new))) for swap in swaps]
        return replace(
            analysis,
            words=words,
            tags="".join(_swapped(analysis.tags, tags)),
            title_stop=places[analysis.title_stop],
            sentences=[one._replace(start=places[one.start], stop=places[one.stop]) for one in analysis.sentences],
            mentions=list(self._moved(analysis.mentions, words, places)) if swaps else analysis.mentions,
            acronyms={key: self.in_words(form) for key, form in analysis.acronyms.items() if key not in self._names},
            replaced=(*analysis.replaced, *((new, tuple(old[start:stop])) for start, stop, new in swaps)),
        )

    def _moved(self, mentions: Iterable[Mention], words: list[str], places: dict[int, int]) -> Iterator[Mention]:
        """Yield the mentions in their new places, but for those that held only a piece of a synonym."""
        for mention in mentions:
            if mention.start in places and mention.stop in places:
                start, stop = places[mention.start], places[mention.stop]
                yield mention._replace(key=phrase_key(words[start:stop], self.language), start=start, stop=stop)

    def _swaps(self, words: Sequence[str], phrases: Container[tuple[int, int]] = ()) -> Iterator[Swap]:
        """Yield the swaps in order. The longest term wins, so a listed phrase shields the words in it."""
        start = 0
        while self._names and start < len(words):
            stop, key = max(self._terms_at(words, start, phrases), default=(start + 1, ""))
            if key and key not in self.names:
                new = _cased(label_words(self._names[key], self.language), words[start], self.language)
                # With "laptop computer" for "notebook", "notebook computers" must not say its last word twice.
                if len(new) > 1 and phrase_key(words[stop : stop + 1], self.language) == self._key(new[-1]):
                    new, stop = (*new[:-1], words[stop]), stop + 1
                yield Swap(start, stop, new)
            elif not key and len(parts := words[start].split("-")) > 1 and (new := self.in_words(parts)) != (*parts,):
                yield Swap(start, stop, ("-".join(new),))
            start = stop

    def _terms_at(
        self, words: Sequence[str], start: int, phrases: Container[tuple[int, int]]
    ) -> Iterator[tuple[int, str]]:
        """Yield the end and key of each term that starts here. Outside a noun phrase, "in come" is not "income"."""
        key = ""
        for stop in range(start + 1, len(words) + 1):
            if not (own := word_key(words[stop - 1], self.language)) or (key := key + own) not in self._openings:
                return
            word = words[start]
            if stop - start == 1:  # Nor is "us" the "US".
                fits = word.lower() not in languages.get(self.language).function_words or (
                    word.isupper() and len(word) > 1
                )
            else:
                fits = (key, stop - start) in self._sizes or (start, stop) in phrases
            if fits and key in self._names:
                yield stop, key

    def _key(self, name: str) -> str:
        return phrase_key(label_words(name, self.language), self.language)

    def _last_name(self, name: str) -> str:
        """Follow a name that another group replaces. Groups only ever lead to a last name, so there is no circle."""
        while (following := self._names.get(self._key(name), name)) != name:
            name = following
        return name


def term_keys(words: Sequence[str], language: str) -> set[str]:
    """Return the keys of a term in any letter case, which differ for an acronym: "GPS" is no plural, and "gps" is."""
    cases = (words, [word.lower() for word in words], [word.upper() for word in words])
    return {phrase_key(case, language) for case in cases} - {""}


def _cased(name: Words, written: str, language: str) -> Words:
    """Return a name without the capital that it has only as an entry of a list."""
    is_listed = not languages.get(language).capitalises_nouns and " ".join(name)[1:].islower()
    is_common = written.islower() or (len(name) > 1 and not written.istitle())
    return (name[0].lower(), *name[1:]) if is_listed and is_common else name


def _swapped(items: Sequence[str], swaps: Sequence[Swap]) -> list[str]:
    found, done = list[str](), 0
    for start, stop, new in swaps:
        found += [*items[done:start], *new]
        done = stop
    return [*found, *items[done:]]


def _places(length: int, swaps: Sequence[Swap]) -> dict[int, int]:
    """Return where each gap between two words lies after the swaps. Those inside a swap are gone."""
    places, done, shift = dict[int, int](), 0, 0
    for start, stop, new in [*swaps, Swap(length, length, ())]:
        places |= {place: place + shift for place in range(done, start + 1)}
        done, shift = stop, shift + len(new) - (stop - start)
    return places
