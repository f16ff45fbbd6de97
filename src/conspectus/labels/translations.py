"""One term for the phrases of several languages that mean the same."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from conspectus.labels.terms import Spelling, Term
from conspectus.text.encoders import Encoder
from conspectus.text.space import incidence
from conspectus.text.vectors import Vectors, unit

COMPARED = 1200  # Phrases, of all languages together. This only bounds the work.
SAME = 0.8  # The least cosine of a phrase and its translation.
CONTEXT, USUAL_CONTEXT = 0.25, 0.3  # The cosine of their documents adds to that, with this weight, as it exceeds that.
LEAST_QUALITY = 0.15
FOREIGN = 0.45  # What is left of the quality of a phrase that has no translation into the language of the names.


def united(terms: Sequence[Term], language: str, encoder: Encoder | None, encoded: Vectors | None) -> list[Term]:
    """Return the terms, each in the given language with its translations' documents and names, and without those.

    `encoded` are the documents' vectors by the encoder.
    """
    if all(term.language == language for term in terms):
        return list(terms)
    others = defaultdict[str, list[Term]](list)
    if encoder and encoder.is_multilingual and encoded is not None:
        for own, other in _translations(terms, language, encoder, encoded):
            others[own.key].append(other)
    taken = {other.key for own in others.values() for other in own}
    loss = FOREIGN if any(term.language == language and not term.discipline for term in terms) else 1
    return [
        _with(term, others[term.key]) if term.language == language else replace(term, quality=loss * term.quality)
        for term in terms
        if term.key not in taken
    ]


def _translations(
    terms: Sequence[Term], language: str, encoder: Encoder, encoded: Vectors
) -> Iterator[tuple[Term, Term]]:
    """Yield each pair of a term in the language and one in another, of which each is the other's nearest."""
    by_language = defaultdict[str, list[Term]](list)
    for term in sorted(terms, key=lambda term: -term.quality * len(term.documents) - 1e9 * term.discipline):
        if term.quality >= LEAST_QUALITY:
            by_language[term.language].append(term)
    total = sum(map(len, by_language.values()))
    compared = {code: own[: COMPARED * len(own) // total + 1] for code, own in by_language.items()}
    own = compared.pop(language, [])
    for others in compared.values() if own else ():
        rows, columns = (encoder.encode([term.spelling.running for term in one]) for one in (own, others))
        cosines = rows @ columns.T + CONTEXT * (_contexts(own, encoded) @ _contexts(others, encoded).T - USUAL_CONTEXT)
        for row, column in enumerate(cosines.argmax(axis=1).tolist()):
            if cosines[row, column] >= max(SAME, cosines[:, column].max()):
                yield own[row], others[column]


def _contexts(terms: Sequence[Term], encoded: Vectors) -> Vectors:
    """Return what each term's documents are about, beside the rest."""
    return unit(incidence([term.documents for term in terms], len(encoded)) @ unit(encoded - encoded.mean(axis=0)))


def _with(term: Term, others: Sequence[Term]) -> Term:
    if not others:
        return term
    stressed = term.stressed.union(*(other.stressed for other in others))
    documents = term.documents.union(*(other.stressed if term.discipline else other.documents for other in others))
    return replace(term, documents=documents, stressed=stressed, spell=partial(_spelling, term, others))


def _spelling(term: Term, others: Sequence[Term]) -> Spelling:
    return term.spelling.translated({other.language: other.spelling.heading for other in others})
