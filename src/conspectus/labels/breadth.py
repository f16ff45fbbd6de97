"""Broad names that documents imply and seldom spell out: their discipline, and their kind of study."""

from collections.abc import Sequence
from functools import partial

from conspectus.labels.phrases import core_stems
from conspectus.labels.terms import Spelling, Term
from conspectus.text.frequencies import zipf
from conspectus.text.lexicon import word_list
from conspectus.text.space import Space, content_stems
from conspectus.text.spelling import heading
from conspectus.text.variants import phrase_key, word_key

QUALITY, GOOD_PHRASE = 0.85, 0.6
KINDS_OF_WORK = frozenset({"study", "trial", "design", "approach", "method"})
TECHNICAL_ZIPF = 3.8  # A commoner word has other uses: not all that is "clinical" is a clinical trial.


class Having:
    """Finds the documents that have all of some stems, wherever they stand."""

    def __init__(self, space: Space) -> None:
        self.columns, self.counts = space.columns, space.counts.tocsc()

    def __call__(self, stems: Sequence[str]) -> set[int]:
        if not stems or not all(stem in self.columns for stem in stems):
            return set()
        ends, rows, columns = self.counts.indptr, self.counts.indices, [self.columns[stem] for stem in stems]
        return set.intersection(*(set(rows[ends[n] : ends[n + 1]].tolist()) for n in columns))


def with_disciplines(terms: Sequence[Term], said: set[str], having: Having, query: set[str]) -> list[Term]:
    """Add each discipline whose key is `said`, unless it is a good phrase already. It can name only a cluster."""
    found = {term.key: term for term in terms}
    for words in sorted(tuple(name.split("_")) for name in word_list("en-disciplines")):
        key, stems = phrase_key(words, "en"), tuple(stem for word in words for stem in content_stems(word, "en"))
        if key in found and found[key].quality >= GOOD_PHRASE:
            found[key].discipline = True
        elif key in said and (core := core_stems(words, "en", query)) and len(documents := having(stems)) > 1:
            spell = partial(Spelling, heading(" ".join(words)), " ".join(words))
            found[key] = Term(key, words, "en", stems, core, documents, set(), spell, QUALITY, discipline=True)
    return list(found.values())


def widen_kinds_of_work(terms: Sequence[Term], having: Having) -> None:
    """Give "Double-blind trials" all that is double-blind, be it called a study, a comparison or a design."""
    for term in terms:
        if len(term.words) == 2 and term.language == "en" and word_key(term.words[1], "en") in KINDS_OF_WORK:
            modifier = term.words[0]
            if "-" in modifier or zipf(modifier, "en") < TECHNICAL_ZIPF:
                term.documents = term.documents | having(term.stems[:-1])
