"""Simple ways to summarise, and bounds on what any could reach (Henß 6.4.3). Each gives every document's sentences."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from scipy import sparse

from conspectus.summaries.batch import Numbers
from conspectus.summaries.examples import Example, Gold
from conspectus.summaries.features import term_vectors, unit_rows
from conspectus.summaries.rouge import cosine
from conspectus.summaries.words import stems_of
from conspectus.text.sentences import split_sentences

LINKED, DAMPING = 0.1, 0.85  # LexRank's cosine for a link between sentences, and its chance of following one.
QUOTED = 0.8  # The cosine at which a reference's sentence counts as taken from the text.


def baselines(examples: Sequence[Example], gold: Gold, count: int) -> dict[str, list[list[str]]]:
    """Return the summaries of each baseline by its name; all but the bounds have `count` sentences."""
    batch, shuffler = gold.batch, random.Random(0)
    plain, weighted = unit_rows(sparse.csr_array(batch.counts * (batch.terms.rarity > 0))), term_vectors(batch)
    whole = batch.counts.sum(axis=0)

    def chosen(choose: Callable[[int, list[int]], list[int]]) -> list[list[str]]:
        rows = (choose(n, list(range(batch.starts[n], batch.starts[n + 1]))) for n in range(len(batch)))
        return [[batch.sentences[row].text for row in sorted(own)] for own in rows]

    def top(scores: Numbers) -> list[list[str]]:
        return chosen(lambda _, rows: sorted(rows, key=lambda row: -scores[row])[:count])

    return {
        "lead": chosen(lambda _, rows: rows[:count]),
        "lead, unfiltered": [list(_sentences(example))[:count] for example in examples],
        "random": chosen(lambda _, rows: shuffler.sample(rows, min(count, len(rows)))),
        "cosine, tf": top(plain @ whole),
        "cosine, tf-idf": top(weighted @ (whole * batch.terms.rarity)),
        "LexRank": top(_lexrank(weighted, batch.starts)),
        "bound: best choice": chosen(lambda document, rows: _best(gold, document, rows, count)),
        "bound: all candidates": chosen(lambda _, rows: rows),
        "bound: quoted sentences": list(map(_quoted, examples)),
    }


def _sentences(example: Example) -> Iterator[str]:
    return (example.analysis.document.text[sentence.begin : sentence.end] for sentence in example.analysis.sentences)


def _lexrank(vectors: sparse.csr_array, starts: Numbers) -> Numbers:
    """Return each sentence's PageRank in its document; the documents are separate parts of one graph."""
    links = ((vectors @ vectors.T) > LINKED).astype(float)
    degrees, ranks = np.maximum(links.sum(axis=1), 1), np.ones(starts[-1])
    for _ in range(30):
        ranks = 1 - DAMPING + DAMPING * (links @ (ranks / degrees))
    return ranks


def _best(gold: Gold, document: int, rows: list[int], count: int) -> list[int]:
    """Return the sentences that, taken one by one, score best against the references."""
    chosen: list[int] = []
    for _ in range(min(count, len(rows))):
        others = (row for row in rows if row not in chosen)
        chosen.append(max(others, key=lambda row: gold.score(document, [*chosen, row])))
    return chosen


def _quoted(example: Example) -> list[str]:
    """Return the sentences of the first reference that the text has too, word for word or nearly."""
    language, reference = example.analysis.language, example.summaries[0]
    own = [Counter(stems_of(sentence, language)) for sentence in _sentences(example)]
    sentences = [reference[begin:end] for begin, end, _ in split_sentences(reference, language)]
    counted = ((sentence, Counter(stems_of(sentence, language))) for sentence in sentences)
    return [sentence for sentence, stems in counted if any(cosine(stems, other) >= QUOTED for other in own)]
