"""From lists of top terms to labels."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from conspectus import progress
from conspectus.knowledge import Knowledge
from conspectus.labels import siblings
from conspectus.labels.confidence.likeness import TOP_TERMS, Ballot
from conspectus.labels.confidence.model import Model
from conspectus.labels.lists import candidates
from conspectus.labels.poster import labelling as poster
from conspectus.labels.results import Label, Page, best_first
from conspectus.text.spelling import heading

# The trees learned from titles, and overrate two terms joined by "and", which are near the centre by construction.
PAIR_DISCOUNT = 0.7


class TermList(NamedTuple):
    """A topic's top terms, the best first. With `candidates`, just those labels are wanted."""

    id: Any
    terms: tuple[str, ...]
    candidates: tuple[str, ...] | None = None


def label_lists(
    topics: Sequence[TermList], model: Model, knowledge: Knowledge | None, language: str
) -> list[list[Label]]:
    """Return each topic's labels, best first."""
    return [
        _rated(topic, model, knowledge)
        if topic.candidates is not None
        else _proposed(topic.terms[:TOP_TERMS], model, knowledge, language)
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


def _proposed(terms: Sequence[str], model: Model, knowledge: Knowledge | None, language: str) -> list[Label]:
    if not terms:
        return []
    own = candidates.nouns(terms, language)
    words = (own or list(terms)) + (candidates.near_words(terms) if language == "en" else [])
    pages = candidates.page_titles(terms, knowledge) if knowledge else []
    plain = _scored(terms, pages + [Page(heading(text), None) for text in words], model)
    joined = _scored(terms, [Page(heading(text), None) for text in candidates.pairs(own, language)], model)
    discounted = [label._replace(confidence=label.confidence * PAIR_DISCOUNT) for label in joined]
    return siblings.unrepeated(best_first(plain + discounted))


def _scored(terms: Sequence[str], pages: Sequence[Page], model: Model) -> list[Label]:
    chances = model.rater.chances([Ballot(terms, [page.text for page in pages])])[0] if terms else [0.0] * len(pages)
    return [Label(page.text, chance, page.uri) for page, chance in zip(pages, chances, strict=True)]
