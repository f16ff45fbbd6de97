"""The kind of study that documents imply and spell out in many ways."""

from collections.abc import Sequence

from conspectus.labels.terms import Term
from conspectus.text import languages
from conspectus.text.languages.frequencies import zipf
from conspectus.text.space import Space
from conspectus.text.variants import word_key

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


def widen_kinds_of_work(terms: Sequence[Term], having: Having) -> None:
    """Give "Double-blind trials" all that is double-blind, be it called a study, a comparison or a design."""
    for term in terms:
        if (
            len(term.words) == 2
            and languages.get(term.language).has_models
            and word_key(term.words[1], "en") in KINDS_OF_WORK
        ):
            modifier = term.words[0]
            if "-" in modifier or zipf(modifier, "en") < TECHNICAL_ZIPF:
                term.documents = term.documents | having(term.stems[:-1])
