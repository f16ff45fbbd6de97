"""What the trees see of a sentence (Henß 6.3.6): its place, its form, and how it relates to the rest."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from conspectus.summaries.batch import Batch, Numbers
from conspectus.summaries.leaning import is_leaning
from conspectus.summaries.words import code

REPEATED = 0.7  # How much less likely each further occurrence of a term is to be matched, beyond its own chance.


class Opinions(NamedTuple):
    """What the linear models say: each term's chance to recur in the summary, and each sentence's wording."""

    recurrence: Numbers
    wording: Numbers


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Return the rows scaled to length 1, so that products are cosines."""
    return sparse.csr_array(matrix * (1 / np.maximum(np.sqrt(matrix.power(2).sum(axis=1)), 1e-9))[:, None])


def term_vectors(batch: Batch) -> sparse.csr_array:
    """Return each sentence's terms, weighted by their rarity in everyday text, at length 1."""
    return unit_rows(sparse.csr_array(batch.counts * batch.terms.rarity))


def expected_matches(counts: Numbers, recurrence: Numbers) -> Numbers:
    """Return how many of so many occurrences of a term the summary is expected to share."""
    ratio = recurrence * REPEATED
    return np.asarray(recurrence * (1 - ratio**counts) / (1 - ratio))


def authors_speak(batch: Batch) -> Numbers:
    """Tell for each sentence whether its authors speak of themselves or their work."""
    return np.asarray(batch.counts @ np.isin(batch.terms.code, [code("we"), code("paper")]) > 0)


def leans(batch: Batch) -> Numbers:
    """Tell for each sentence whether it cannot well stand alone."""
    return np.array([is_leaning(sentence.text, sentence.words) for sentence in batch.sentences], bool)


def describe(batch: Batch, opinions: Opinions) -> dict[str, Numbers]:
    """Return each feature by its name, with a value for each sentence of the batch."""
    features = _place(batch) | _form(batch) | _centrality(batch) | _title(batch) | _expectation(batch, opinions)
    for name in ("expected_f1", "expected_precision", "wording", "title_cosine", "document_cosine"):
        features[f"{name}_behind_best"] = batch.best(features[name]) - features[name]
    for name in ("expected_precision", "wording", "title_cosine"):
        features[f"{name}_of_previous"] = np.where(features["place"] > 0, np.roll(features[name], 1), -1)
    return features


def as_matrix(features: dict[str, Numbers]) -> Numbers:
    """Return a row for each sentence."""
    return np.array(list(features.values()), np.float32).T


def _place(batch: Batch) -> dict[str, Numbers]:
    place, size = np.arange(len(batch.document)) - batch.starts[batch.document], np.diff(batch.starts)[batch.document]
    position = np.array([sentence.position for sentence in batch.sentences])
    speaks = authors_speak(batch)
    before = speaks.cumsum() - speaks
    return {
        "place": place,
        "relative_place": place / size,
        "place_from_end": size - place,
        "candidates": size,
        "skipped_before": np.where(place > 0, np.diff(position, prepend=0) - 1, 0),
        "authors_speak": speaks,
        "authors_spoke_before": before - before[batch.starts[batch.document]],
    }


def _form(batch: Batch) -> dict[str, Numbers]:
    texts, tags, lengths = [s.text for s in batch.sentences], [s.tags for s in batch.sentences], batch.lengths
    return {
        "words": lengths,
        "word_length": np.array([len(text) for text in texts]) / lengths,
        "function_words": batch.counts @ (batch.terms.rarity == 0) / lengths,
        "rarity": batch.counts @ batch.terms.rarity / lengths,
        "commas": np.array([text.count(",") for text in texts]),
        "brackets": np.array([text.count("(") + text.count("[") for text in texts]),
        "quotation": np.array([(text[0] in "\"'“„‘»") * 2 + ('"' in text or "“" in text) for text in texts]),
        "question": np.array(["?" in text[-2:] for text in texts]),
        "leans": leans(batch),
        "numbers": np.array([own.count("C") for own in tags]) / lengths,
    }


def _centrality(batch: Batch) -> dict[str, Numbers]:
    terms, vectors, present = batch.terms, term_vectors(batch), batch.counts.sign()
    whole = batch.counts.sum(axis=0) * terms.rarity
    similar = vectors @ vectors.T
    similar.setdiag(0)
    others = np.maximum(np.diff(batch.starts)[batch.document] - 1, 1)
    content, spread = terms.rarity > 0, present.sum(axis=0)
    introduced = np.bincount(batch.starts[terms.document] + terms.first, content * (spread - 1), len(others))
    neighbours = np.append(similar.diagonal(1), 0)
    return {
        "document_cosine": vectors @ whole / np.maximum(np.sqrt(batch.total(whole**2)), 1e-9)[batch.document],
        "mean_similarity": similar.sum(axis=1) / others,
        "greatest_similarity": similar.max(axis=1).toarray().ravel(),
        "similarity_to_next": neighbours,
        "similarity_to_previous": np.roll(neighbours, 1),
        "own_terms": present @ (content & (spread == 1)) / batch.lengths,
        "introduces": introduced / others,
    }


def _title(batch: Batch) -> dict[str, Numbers]:
    title, present = batch.terms.in_title * batch.terms.rarity, batch.counts.sign()
    size = np.maximum(np.sqrt(batch.total(title**2)), 1e-9)[batch.document]
    return {"title_cosine": term_vectors(batch) @ title / size, "title_covered": present @ title**2 / size**2}


def _expectation(batch: Batch, opinions: Opinions) -> dict[str, Numbers]:
    matches = batch.counts.copy()
    matches.data = expected_matches(matches.data, opinions.recurrence[matches.indices])
    shared, whole = matches.sum(axis=1), batch.total(opinions.recurrence)[batch.document]
    content = matches @ (batch.terms.rarity > 0)
    return {
        "expected_precision": shared / batch.lengths,
        "expected_recall": shared / whole,
        "expected_f1": 2 * shared / (batch.lengths + 20),
        "expected_content": content / batch.lengths,
        "expected_length": whole,
        "wording": opinions.wording,
    }
