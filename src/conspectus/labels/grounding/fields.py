"""Broad names that documents imply and seldom spell out: their field of research, or their subject of news."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial, reduce
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conspectus.knowledge import Concept
from conspectus.knowledge.backbone import Backbone
from conspectus.knowledge.backbone.schemes import Scheme
from conspectus.knowledge.backbone.tables import IPTC
from conspectus.knowledge.backbone.translations import names_in
from conspectus.labels.grounding.senses import concept_term
from conspectus.labels.terms import Term
from conspectus.text import languages
from conspectus.text.encoders import Encoder
from conspectus.text.encoders.static import StaticEncoder
from conspectus.text.spelling import heading
from conspectus.text.vectors import Vectors, unit

# The fields of research apply from this mean cosine with their centre. Abstracts have 0.25 to 0.45, their titles
# 0.15 to 0.25, and other texts about 0.1 or less.
RESEARCH = 0.135
NEWS = (
    0.35  # The subjects of news apply from this with the nearest of them. News has 0.4, and customers' questions 0.3.
)
# By the multilingual encoder, news has 0.06 to 0.15 with the centre of its subjects, and customers' questions 0 or
# less. Abstracts are 0.1 nearer to the centre of research than to that, and other texts no nearer.
ENCODED_NEWS, ENCODED_RESEARCH = 0.03, 0.04
NEIGHBOURS, PULL = 8, 1.5
QUALITY, GOOD_PHRASE = 0.85, 0.6
NARROW_QUALITY = 0.5  # Of the second level of news. Subjects below that name a topic only if documents say them.
FEWEST_VOTES = 3
AS_MEANT, SAME = 0.9, 0.7
ONE_CHILD = 0.85  # A field is too broad a name if one below it has this share of its votes.
OF_ALL = 0.6  # A field with more of the votes is that of the collection, and would gather whatever is left over.
AGREEING = 0.4  # A phrase is taken for the field of its name once this share of its documents votes for that.
SAID = 0.25  # Across languages, narrow subjects draw stray votes. This share of the voters must say such a one.
MANY = 40  # So must they if it is one of more than so many below a broadest subject, as rodeo is among the sports.
MEDICAL = frozenset({"medicine", "nursing", "dentistry", "psychology", "biology", "veterinary"})


class Votes(NamedTuple):
    """The concepts of the scheme that suits some documents, if any does, and which documents vote for each."""

    concepts: list[Concept]
    marks: NDArray[np.bool_]
    codes: Sequence[str] = ()  # The languages of the voters, if the multilingual encoder heard them.

    @classmethod
    def of(cls, words: Vectors, codes: Sequence[str], encoded: Vectors | None = None) -> "Votes":
        """Return the votes of the English ones among some documents. `encoded` is by a familiar encoder."""
        english = np.array([languages.get(code).has_models for code in codes])
        if not english.any() or not (scheme := _suiting(words[english])):
            return cls([], np.zeros((0, len(words)), bool))
        marks = scheme.votes(scheme.nearness(words, encoded)) & english
        return cls(_narrowed_all(scheme, marks, words, StaticEncoder()), marks)

    @classmethod
    def by(cls, encoder: Encoder | None, words: Vectors, encoded: Vectors | None, codes: Sequence[str]) -> "Votes":
        """Return the votes of all documents that an encoder knows."""
        if not encoder or encoded is None or not encoder.is_multilingual:
            return cls.of(words, codes, encoded if encoder and encoder.is_familiar else None)
        research, news = Backbone.schemes()
        scholarly, newsy = ((encoded @ unit(scheme.encoded[0])).mean() for scheme in (research, news))
        if max(scholarly, newsy) < ENCODED_NEWS:
            return cls([], np.zeros((0, len(words)), bool))
        scheme = research if scholarly >= newsy + ENCODED_RESEARCH else news
        marks = scheme.votes(scheme.nearness_across(_drawn(encoded)))
        return cls(_narrowed_all(scheme, marks, encoded, encoder), marks, sorted(set(codes)))

    @property
    def medical(self) -> NDArray[np.bool_]:
        """Mark the documents of medicine and the life sciences."""
        return np.asarray(
            self.marks[[one.kind == "field" and one.name in MEDICAL for one in self.concepts]].any(axis=0)
        )


def with_fields(terms: Sequence[Term], votes: Votes, query: set[str], language: str) -> list[Term]:
    """Add each field with its voters. A phrase of that name is the field, unless it is good and is used apart."""
    found, tops = {term.key: term for term in terms}, {one.id for one in votes.concepts if not one.broader}
    if votes.codes:
        tops -= {
            id_ for id_, count in Counter(id_ for one in votes.concepts for id_ in one.broader).items() if count > MANY
        }
    for concept, voters in _voted(votes):
        quality = QUALITY if concept.kind == "field" else NARROW_QUALITY if concept.broader[0] in tops else 0
        if not (term := _term(concept, voters, query, language, votes.codes)):
            continue
        field = replace(term, quality=quality, discipline=True)
        phrase = found.get(field.key)
        if not field.core or len(voters) > OF_ALL * votes.marks.shape[1]:
            if phrase and phrase.quality < 1 and not concept.broader:
                del found[field.key]
        elif phrase and (agreeing := len(phrase.documents & voters)) >= AGREEING * len(phrase.documents):
            is_said = quality or not votes.codes or agreeing >= SAID * len(voters)
            found[field.key] = _merged(field, phrase) if is_said else phrase
        elif quality == NARROW_QUALITY and any(_has_the_same(term, voters) for term in terms):
            continue  # Documents that all say "railway" need no "Transport".
        elif quality and (not phrase or phrase.quality < (GOOD_PHRASE if concept.broader else 1)):
            found[field.key] = field
    return list(found.values())


def is_field(name: str, language: str = "en") -> bool:
    """Tell whether a name is that of a field of research, or of a broadest subject of news or a part of it."""
    return name.lower() in _field_names(language)


def _term(concept: Concept, voters: set[int], query: set[str], language: str, codes: Sequence[str]) -> Term | None:
    """Return a field under its name in a language, or in English if that names no field, with the others' names."""
    language = language if names_in(language) else "en"
    if not (name := _name(concept.name, language)):
        return None
    term = concept_term(replace(concept, name=name), voters, query, language)
    others = {code: heading(own) for code in codes if code != language and (own := _name(concept.name, code))}
    return replace(term, spell=partial(term.spelling.translated, others))


def _name(english: str, code: str) -> str | None:
    """Return the name of a field in a language, or of two parts of a subject of news."""
    language, names = languages.get(code), names_in(code)
    if language.has_models:
        return english
    parts = list(dict.fromkeys(names.get(part) for part in _parts(english)))
    return names.get(english) or (reduce(language.joined, filter(None, parts)) if all(parts) else None)


def _drawn(encoded: Vectors) -> Vectors:
    """Return each document drawn towards its nearest others: by itself, a short text often votes astray."""
    contrasts, count = unit(encoded - encoded.mean(axis=0)), min(NEIGHBOURS, len(encoded) // 6 + 1)
    nearest = np.argpartition(-contrasts @ contrasts.T, count - 1, axis=1)[:, :count]
    return unit(encoded + PULL * encoded[nearest].mean(axis=1))


def _suiting(words: Vectors) -> Scheme | None:
    research, news = Backbone.schemes()
    scholarly, newsy = ((words @ unit(scheme.words[0])).mean() for scheme in (research, news))
    if scholarly >= max(RESEARCH, newsy):
        return research
    return news if news.nearness(words).max(axis=1).mean() >= NEWS else None


def _voted(votes: Votes) -> Iterator[tuple[Concept, set[int]]]:
    """Yield the concepts that have votes, but for the fields that owe nearly all to one narrower field."""
    counts, of_child = votes.marks.sum(axis=1), dict[str, int]()
    for row in np.argsort(counts):
        of_child |= dict.fromkeys(votes.concepts[row].broader, counts[row] * (votes.concepts[row].kind == "field"))
    for concept, marks, count in zip(votes.concepts, votes.marks, counts, strict=True):
        if count >= FEWEST_VOTES and of_child.get(concept.id, 0) < ONE_CHILD * count:
            yield concept, set(np.flatnonzero(marks).tolist())


def _has_the_same(term: Term, voters: set[int]) -> bool:
    return term.quality >= NARROW_QUALITY and len(term.documents & voters) >= SAME * len(term.documents | voters)


def _merged(field: Term, phrase: Term) -> Term:
    """The field's name is kept, as "Medicines" has the key of medicine, unless the user prefers the phrase."""
    spelling = (
        phrase.spelling
        if phrase.quality == 1
        else field.spelling._replace(aliases=tuple(dict.fromkeys(phrase.spelling.aliases + field.spelling.aliases)))
    )
    documents, quality = field.documents | phrase.stressed, max(phrase.quality, field.quality)
    return replace(field, documents=documents, stressed=phrase.stressed, quality=quality, spell=lambda: spelling)


def _narrowed_all(scheme: Scheme, marks: NDArray[np.bool_], vectors: Vectors, encoder: Encoder) -> list[Concept]:
    return [_narrowed(one, vectors[own], encoder) for one, own in zip(scheme.concepts, marks, strict=True)]


def _narrowed(concept: Concept, voters: Vectors, encoder: Encoder) -> Concept:
    """Return "economy, business and finance" under the part of its name that its voters mean, or the best two."""
    if concept.broader or concept.id[0] != IPTC or len(parts := _parts(concept.name)) == 1 or not len(voters):
        return concept
    cosines = encoder.encode(parts) @ voters.mean(axis=0)
    best = [row for row in np.argsort(-cosines)[:2] if cosines[row] >= AS_MEANT * cosines.max()]
    return replace(concept, name=" and ".join(parts[row] for row in sorted(best)) or concept.name)


def _parts(name: str) -> list[str]:
    return re.split(", | and ", name)


@cache
def _field_names(language: str) -> frozenset[str]:
    research, news = ([one.name for one in own.concepts if one.kind == "field"] for own in Backbone.schemes())
    parts = [" and ".join(own) for name in news for size in (1, 2) for own in combinations(_parts(name), size)]
    code = language if names_in(language) else "en"
    return frozenset((_name(name, code) or "").lower() for name in (*research, *news, *parts))
