"""A summary in the making: a document's best candidates, and what each would add to those already chosen."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from conspectus.summaries.batch import Batch, Numbers
from conspectus.summaries.features import expected_matches, leans

Chosen = tuple[int, ...]
SHORTLIST = 12


@dataclass(frozen=True)
class Draft:
    """The shortlist of one document, best first by the ranker. A `Chosen` holds places in it."""

    rows: Numbers  # In the batch.
    worth: Numbers
    positions: Numbers  # Among all sentences of the document.
    leans: Numbers
    counts: Numbers  # Sentences by the terms that the shortlist has.
    lengths: Numbers
    recurrence: Numbers
    similarity: Numbers
    expected_length: float  # How many of the document's terms a reference is expected to have.

    def matches(self, chosen: Chosen) -> tuple[float, Numbers]:
        """Return the words that a reference is expected to share with the chosen, and with each sentence added."""
        have = self.counts[list(chosen)].sum(axis=0)
        now = float(expected_matches(have, self.recurrence).sum())
        return now, expected_matches(have + self.counts, self.recurrence).sum(axis=1)

    def room(self, most: int) -> int:
        """Return how many sentences a summary of free length may have: at most half, or it would be no summary."""
        return min(most, max(len(self.rows) // 2, 1))

    def repetition(self, chosen: Chosen) -> Numbers:
        """Return each sentence's greatest similarity to a chosen one."""
        return np.asarray(self.similarity[list(chosen)].max(axis=0, initial=0))

    def dangling(self, chosen: Chosen) -> Numbers:
        """Tell for each sentence whether it leans on the one before it, and that is not chosen."""
        supported = (self.positions - 1 == self.positions[list(chosen), None]).any(axis=0)
        return np.asarray(self.leans & ~supported)


def drafts(batch: Batch, worth: Numbers, recurrence: Numbers, wanted: int = 1) -> Iterator[Draft]:
    """Yield each document's draft, with room to choose `wanted` sentences."""
    words, edges = (
        np.split(batch.words, batch.lengths.cumsum()),
        np.searchsorted(batch.terms.document, range(len(batch) + 1)),
    )
    positions, leaning = np.array([sentence.position for sentence in batch.sentences]), leans(batch)
    for document in range(len(batch)):
        own, terms = batch.rows(document), slice(edges[document], edges[document + 1])
        rows = own.start + np.argsort(-worth[own], kind="stable")[: max(SHORTLIST, 2 * wanted)]
        counts = np.zeros((len(rows), terms.stop - terms.start), np.float32)
        for line, row in zip(counts, rows, strict=True):
            line += np.bincount(words[row] - terms.start, minlength=len(line))
        vectors = counts * batch.terms.rarity[terms]
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        used, chances = counts.any(axis=0), recurrence[terms]
        yield Draft(
            rows=rows,
            worth=worth[rows],
            positions=positions[rows],
            leans=leaning[rows],
            counts=counts[:, used],
            lengths=batch.lengths[rows],
            recurrence=chances[used],
            similarity=vectors @ vectors.T,
            expected_length=chances.sum(),
        )
