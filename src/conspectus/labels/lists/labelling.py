"""From lists of top terms to labels."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from conspectus import progress
from conspectus.knowledge import Knowledge
from conspectus.labels import siblings
from conspectus.labels.confidence.likeness import TOP_TERMS, Ballot, stems_of, words_of
from conspectus.labels.confidence.model import Model
from conspectus.labels.lists import candidates
from conspectus.labels.poster import labelling as poster
from conspectus.labels.results import Label, Page, best_first
from conspectus.learning.linear import Floats
from conspectus.text.spelling import heading
from conspectus.text.vectors import embed, unit

# The trees learned from titles, and overrate two terms joined by "and", which are near the centre by construction.
PAIR_DISCOUNT = 0.7
COMPOUND_DISCOUNT = 0.85  # No text shows that the adjective belongs to the noun.
MEAN_COSINES = 0.01, 0.06  # Most lists of random terms lie below the first, and most LDA topics above the second.
LEAST_COHERENCE = 0.4
RANK_DECAY, FULL_COVERAGE = (
    1.5,
    1.25,
)  # On the train splits, coverage lifts the first label's stem F1 from 0.19 to 0.27.


class TermList(NamedTuple):
    """A topic's top terms, the best first. With `candidates`, just those labels are wanted.

    `examples` are the texts of some of its documents.
    """

    id: Any
    terms: tuple[str, ...]
    candidates: tuple[str, ...] | None = None
    examples: tuple[str, ...] = ()


def label_lists(
    topics: Sequence[TermList], model: Model, knowledge: Knowledge | None, language: str
) -> list[list[Label]]:
    """Return each topic's labels, best first."""
    return [
        _rated(topic, model, knowledge)
        if topic.candidates is not None
        else _proposed(topic, model, knowledge, language)
        for topic in progress.track(topics, "Labelling")
    ]


def label_lists_as_poster(topics: Sequence[TermList], model: Model, knowledge: Knowledge) -> list[list[Label]]:
    """Return each topic's labels by the poster's method."""
    return [
        poster.poster_labels(topic.terms[:TOP_TERMS], knowledge, model.poster)
        if topic.candidates is None
        else poster.rate_titles(topic.terms[:TOP_TERMS], topic.candidates, knowledge, model.poster)
        for topic in progress.track(topics, "Labelling")
    ]


def _rated(topic: TermList, model: Model, knowledge: Knowledge | None) -> list[Label]:
    texts = topic.candidates or ()
    ids = poster.concepts_named(texts, knowledge) if knowledge else {}
    concepts = knowledge.concepts(ids.values()) if knowledge else {}
    uris = {text: concepts[id_].uri for text, id_ in ids.items() if id_ in concepts}
    return list(best_first(_scored(topic.terms, [Page(text, uris.get(text)) for text in texts], model)))


def _proposed(topic: TermList, model: Model, knowledge: Knowledge | None, language: str) -> list[Label]:
    spelled, phrases = candidates.attested(topic.terms, topic.examples, language)
    terms = [term for term in spelled if candidates.says_something(term, language)][:TOP_TERMS]
    if not terms:
        return []
    own, english = candidates.nouns(terms, language), language == "en"
    plain = phrases + (own or terms)
    kinds = [
        (1.0, candidates.page_titles(terms, knowledge) if knowledge else []),
        (1.0, _unlinked(plain + (candidates.near_words(terms) if english else []))),
        (COMPOUND_DISCOUNT, _unlinked(candidates.compounds(terms) if english else [])),
        (PAIR_DISCOUNT, _unlinked(candidates.pairs(own, language))),
    ]
    pages = [page for _, found in kinds for page in found]
    discounts = [discount for discount, found in kinds for _ in found] * _coverage(terms, [one.text for one in pages])
    coherence = _coherence(terms)
    labels = [
        label._replace(confidence=label.confidence * float(discount) * coherence)
        for label, discount in zip(_scored(topic.terms, pages, model), discounts, strict=True)
    ]
    return siblings.unrepeated(best_first(labels))


def _coverage(terms: Sequence[str], labels: Sequence[str]) -> Floats:
    """Return how far each label speaks of the leading terms, by having them or by its meaning, from 0 to 1.

    The rater alone prefers whatever lies near the centre of all ten terms, which is often the blandest of them.
    """
    ours, theirs = (unit(embed([words_of(text) for text in texts])) for texts in (labels, terms))
    has = [[stems_of(term) <= stems_of(label) for term in terms] for label in labels]
    weights = np.arange(1.0, len(terms) + 1) ** -RANK_DECAY
    return np.asarray(np.minimum(np.maximum(has, ours @ theirs.T) @ weights / FULL_COVERAGE, 1))


def _coherence(terms: Sequence[str]) -> float:
    """Return the discount for terms that are hardly more alike than random ones. The rater saw no such list."""
    vectors = unit(embed([words_of(term) for term in terms]))
    cosines = (vectors @ vectors.T)[np.triu_indices(len(terms), 1)]
    return float(np.interp(cosines.mean(), MEAN_COSINES, (LEAST_COHERENCE, 1))) if len(cosines) else 1.0


def _unlinked(texts: Sequence[str]) -> list[Page]:
    return [Page(heading(text), None) for text in texts]


def _scored(terms: Sequence[str], pages: Sequence[Page], model: Model) -> list[Label]:
    chances = model.rater.chances([Ballot(terms, [page.text for page in pages])])[0] if terms else [0.0] * len(pages)
    return [Label(page.text, chance, page.uri) for page, chance in zip(pages, chances, strict=True)]
