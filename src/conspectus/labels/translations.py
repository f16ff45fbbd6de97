"""One term for the phrases of several languages that mean the same."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from conspectus.labels.terms import Spelling, Term
from conspectus.text.encoders import Encoder
from conspectus.text.space import incidence
from conspectus.text.vectors import Vectors, unit

COMPARED = 1200  # Phrases, of all languages together. This only bounds the work.
SAME = 0.8  # The least cosine of a phrase and its translation.
CONTEXT, USUAL_CONTEXT = 0.4, 0.3  # The cosine of their documents adds to that, with this weight, as it exceeds that.
SAID_OTHERWISE = 0.7  # A term whose documents have this cosine with a phrase's can name its subject.
LEAST_QUALITY = 0.15
FOREIGN = 0.45  # What is left of the quality of a phrase that is not in the language of the names.


def united(terms: Sequence[Term], language: str, encoder: Encoder | None, encoded: Vectors | None) -> list[Term]:
    """Return the terms in the given language, each with its translations' documents and names.

    A phrase in another stays only if no term can name its subject. `encoded` are the documents' vectors by the encoder.
    """
    if all(term.language == language for term in terms):
        return list(terms)
    others, needless = defaultdict[str, list[Term]](list), set[str]()
    if encoder and encoder.is_multilingual and encoded is not None:
        for other, translation in _needless(terms, language, encoder, unit(encoded - encoded.mean(axis=0))):
            needless.add(other.key)
            others[translation].append(other)
    loss = FOREIGN if any(term.language == language and not term.discipline for term in terms) else 1
    return [
        _with(term, others[term.key]) if term.language == language else replace(term, quality=loss * term.quality)
        for term in terms
        if term.key not in needless
    ]


def _needless(terms: Sequence[Term], language: str, encoder: Encoder, documents: Vectors) -> Iterator[tuple[Term, str]]:
    """Yield each phrase whose subject a term in the language can name, with the key of its translation if it has one.

    Of a phrase and its translation, each is the other's nearest.
    """
    by_language = defaultdict[str, list[Term]](list)
    for term in sorted(terms, key=lambda term: (not term.discipline, -term.quality * len(term.documents))):
        if term.quality >= LEAST_QUALITY:
            by_language[term.language].append(term)
    total = sum(map(len, by_language.values()))
    compared = {code: own[: COMPARED * len(own) // total + 1] for code, own in by_language.items()}
    if not (own := compared.pop(language, [])):
        return
    rows, of_rows = _encoded(own, encoder), _contexts(own, documents)
    for code, others in compared.items():
        contexts = of_rows @ _contexts(by_language[code], documents).T
        cosines = rows @ _encoded(others, encoder).T + CONTEXT * (contexts[:, : len(others)] - USUAL_CONTEXT)
        nearest = enumerate(cosines.argmax(axis=1).tolist())
        pairs = {column: row for row, column in nearest if cosines[row, column] >= cosines[:, column].max()}
        keys = {column: own[row].key for column, row in pairs.items() if cosines[row, column] >= SAME}
        for column, (term, best) in enumerate(zip(by_language[code], contexts.max(axis=0), strict=True)):
            if column in keys or best >= SAID_OTHERWISE:
                yield term, keys.get(column, "")


def _encoded(terms: Sequence[Term], encoder: Encoder) -> Vectors:
    return encoder.encode([term.spelling.running for term in terms])


def _contexts(terms: Sequence[Term], documents: Vectors) -> Vectors:
    """Return what each term's documents are about, beside the others in their language."""
    marks = incidence([term.documents for term in terms], len(documents))
    return unit(marks @ (documents - documents[np.unique(marks.indices)].mean(axis=0)))


def _with(term: Term, others: Sequence[Term]) -> Term:
    if not others:
        return term
    stressed = term.stressed.union(*(other.stressed for other in others))
    documents = term.documents.union(*(other.stressed if term.discipline else other.documents for other in others))
    return replace(term, documents=documents, stressed=stressed, spell=partial(_spelling, term, others))


def _spelling(term: Term, others: Sequence[Term]) -> Spelling:
    return term.spelling.translated({other.language: other.spelling.heading for other in others})
