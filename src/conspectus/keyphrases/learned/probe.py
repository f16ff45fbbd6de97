"""Which words tend to begin, end and surround a keyphrase: ridge regressions on word vectors.

They carry over to words that training never met, and hold no text.
"""

import numpy as np

from conspectus.keyphrases.candidates.batch import Array, Batch, Columns
from conspectus.keyphrases.candidates.phrases import Phrases
from conspectus.text.vectors import DIMENSIONS, unit

ROLES = ("first", "last", "before", "after")
PENALTY = 20.0
SHAPE = (len(ROLES), DIMENSIONS)


def describe_words(batch: Batch, phrases: Phrases, weights: Array) -> Columns:
    """Return each phrase's mean score for the word in each role."""
    scores = weights.astype(np.float32) @ unit(batch.vectors).T
    roles = zip(ROLES, scores, _words(batch, phrases), strict=True)
    columns = {f"{role}_word_score": phrases.share(score[words]) for role, score, words in roles}
    return columns | {"word_scores": np.sum([*columns.values()], axis=0)}


def moments(batch: Batch, phrases: Phrases, chosen: Array) -> Array:
    """Return the sums that `solve` needs, given which phrases are keyphrases. Those of several batches add up."""
    usual = np.bincount(phrases.document, chosen) / np.maximum(np.bincount(phrases.document), 1)
    weight = 1 / phrases.count[phrases.phrase]
    surprise = (chosen - usual[phrases.document])[phrases.phrase]
    vectors, sums = unit(batch.vectors), []
    for words in _words(batch, phrases):
        uses, total = (
            np.bincount(words, part, len(vectors)).astype(np.float32) for part in (weight, weight * surprise)
        )
        used = vectors[uses > 0]
        sums.append(np.vstack([used.T @ (used * uses[uses > 0, None]), total @ vectors]))
    return np.array(sums, np.float64)


def solve(sums: Array) -> Array:
    """Return a row of weights for each role."""
    return np.round([np.linalg.solve(role[:-1] + PENALTY * np.eye(DIMENSIONS), role[-1]) for role in sums], 4)


def _words(batch: Batch, phrases: Phrases) -> list[Array]:
    return [batch.word[tokens] for tokens in (phrases.start, phrases.stop - 1, phrases.start - 1, phrases.stop)]
