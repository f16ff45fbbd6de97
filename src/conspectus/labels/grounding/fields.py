"""Broad names that documents imply and seldom spell out: their field of research, or their subject of news."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import combinations

import numpy as np

from conspectus.knowledge import Concept
from conspectus.knowledge.backbone import Backbone
from conspectus.knowledge.backbone.translations import name_in, naming_language, parts_of
from conspectus.labels.grounding.senses import concept_term
from conspectus.labels.grounding.votes import Votes
from conspectus.labels.terms import Term
from conspectus.text.spelling import heading

QUALITY, GOOD_PHRASE = 0.85, 0.6
NARROW_QUALITY = 0.5  # Of the second level of news. Subjects below that name a topic only if documents say them.
FEWEST_VOTES = 3
SAME = 0.7
ONE_CHILD = 0.85  # A field is too broad a name if one below it has this share of its votes.
OF_ALL = 0.6  # A field with more of the votes is that of the collection, and would gather whatever is left over.
AGREEING = 0.4  # A phrase is taken for the field of its name once this share of its documents votes for that.
SAID = 0.25  # Across languages, narrow subjects draw stray votes. This share of the voters must say such a one.
MANY = 40  # So must they if it is one of more than so many below a broadest subject, as rodeo is among the sports.


def with_fields(terms: Sequence[Term], votes: Votes, query: set[str], language: str) -> list[Term]:
    """Add each field with its voters. A phrase of that name is the field, unless it is good and is used apart."""
    found, tops = {term.key: term for term in terms}, {one.id for one in votes.concepts if not one.broader}
    children = Counter(id_ for one in votes.concepts for id_ in one.broader)
    tops -= {id_ for id_ in tops if votes.codes and children[id_] > MANY}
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
    """Return a field under its name in a language, with the others' names."""
    language = naming_language(language)
    if not (name := name_in(concept.name, language)):
        return None
    term = concept_term(replace(concept, name=name), voters, query, language)
    others = {code: heading(own) for code in codes if code != language and (own := name_in(concept.name, code))}
    return replace(term, spell=partial(term.spelling.translated, others))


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
    aliases = tuple(dict.fromkeys(phrase.spelling.aliases + field.spelling.aliases))
    spelling = phrase.spelling if phrase.quality == 1 else field.spelling._replace(aliases=aliases)
    documents, quality = field.documents | phrase.stressed, max(phrase.quality, field.quality)
    return replace(field, documents=documents, stressed=phrase.stressed, quality=quality, spell=lambda: spelling)


@cache
def _field_names(language: str) -> frozenset[str]:
    research, news = ([one.name for one in own.concepts if one.kind == "field"] for own in Backbone.schemes())
    parts = [" and ".join(own) for name in news for size in (1, 2) for own in combinations(parts_of(name), size)]
    code = naming_language(language)
    return frozenset((name_in(name, code) or "").lower() for name in (*research, *news, *parts))
