"""Documents with the summaries that people wrote of them, and how well a choice of sentences matches those."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from conspectus.summaries.batch import Batch, Numbers, make_batch
from conspectus.summaries.rouge import overlap
from conspectus.summaries.words import stems_of
from conspectus.text.analysis import Analysis
from conspectus.text.sentences import split_sentences

PAIRS = 0.5  # The weight of shared pairs of words beside shared words, in what a sentence is worth.


class Example(NamedTuple):
    """A document and one or more summaries of it."""

    analysis: Analysis
    summaries: tuple[str, ...]


@dataclass(frozen=True)
class Gold:
    """The batch of some examples, with the stems of each sentence and of each document's references."""

    batch: Batch
    sentences: list[list[str]]
    references: list[list[list[str]]]
    sizes: list[int]  # The sentences in each document's first reference.

    @classmethod
    def of(cls, examples: Sequence[Example], wanted: int = 1) -> "Gold":
        """Return the gold of the examples, for summaries of `wanted` sentences."""
        batch = make_batch([example.analysis for example in examples], wanted)
        sentences = [part.tolist() for part in np.split(batch.stems[batch.words], batch.lengths.cumsum())[:-1]]
        references = [[stems_of(text, analysis.language) for text in texts] for analysis, texts in examples]
        sizes = [_sentence_count(texts[0], analysis.language) for analysis, texts in examples]
        return cls(batch, sentences, references, sizes)

    def stems(self, rows: Iterable[int]) -> list[str]:
        """Return the stems of the summary that these rows make."""
        return list(chain.from_iterable(self.sentences[row] for row in sorted(rows)))

    def score(self, document: int, rows: Iterable[int]) -> float:
        """Return the F1 in single words of the summary that these rows make."""
        return overlap(self.stems(rows), self.references[document]).f1

    def recurrence(self) -> Numbers:
        """Return, for each term, the share of its document's references that have it."""
        having = [Counter(stem for one in own for stem in set(one)) for own in self.references]
        pairs = zip(self.batch.terms.document.tolist(), self.batch.stems, strict=True)
        return np.array([having[document][stem] / len(self.references[document]) for document, stem in pairs])

    def worth(self) -> Numbers:
        """Return what each sentence is worth: its F1 against its share of the reference that fits it best."""
        return np.array([self._worth(*pair) for pair in zip(self.sentences, self.batch.document.tolist(), strict=True)])

    def _worth(self, stems: list[str], document: int) -> float:
        found = []
        for reference in self.references[document]:
            shared = overlap(stems, [reference]).precision + PAIRS * overlap(stems, [reference], 2).precision
            found.append(2 * shared * len(stems) / (len(stems) + len(reference) / self.sizes[document]))
        return max(found)


def _sentence_count(summary: str, language: str) -> int:
    return max(sum(1 for _ in split_sentences(summary, language)), 1)
