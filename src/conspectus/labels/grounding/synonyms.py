"""One term for the phrases that mean the same here: "Bags", "Baggage" and "Luggage"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from conspectus.knowledge import Concept
from conspectus.labels.grounding.senses import Meanings
from conspectus.labels.terms import Spelling, Term
from conspectus.text.languages.frequencies import zipf
from conspectus.text.space import Space
from conspectus.text.vectors import Vectors, embed, unit

ALIKE = 0.4  # The least cosine of the documents of two phrases, and of the phrases themselves.
# WordNet has a bag as a kind of luggage. Two such everyday words are one if people say either, and seldom both.
NEXT_ALIKE, EVERYDAY_ZIPF, SELDOM_BOTH = 0.45, 3.4, 0.2


def united(terms: Sequence[Term], meanings: Meanings, space: Space) -> tuple[list[Term], dict[str, str]]:
    """Return the terms, each set of synonyms under the one that is used most. A name that the user prefers stays.

    Also return, by the key of each that gave way, that of the one that stands for it.
    """
    ranked = sorted(
        (one for one in terms if meanings.get(one.key)), key=lambda one: (one.quality < 1, -len(one.documents))
    )
    found, leaders, contrasts = {one.key: one for one in terms}, {}, space.contrasts()
    having, below = defaultdict[str, list[Term]](list), defaultdict[str, list[Term]](list)
    for term in ranked:
        same = _same(term, meanings[term.key], having, below, contrasts)
        if term.quality < 1 and (leader := next(same, None)):
            found[leader.key] = _joined(found[leader.key], found.pop(term.key))
            leaders[term.key] = leader.key
            continue
        for sense in meanings[term.key]:
            having[sense.id].append(term)
            for id_ in sense.broader:
                below[id_].append(term)
    return list(found.values()), leaders


def _same(
    term: Term, senses: list[Concept], having: dict[str, list[Term]], below: dict[str, list[Term]], contrasts: Vectors
) -> Iterator[Term]:
    """Yield the terms that a term is another word for. MeSH is taken at its word, and WordNet's senses are checked."""
    for sense in senses:
        if sense == term.concept:
            yield from having[sense.id]
            continue
        yield from (other for other in having[sense.id] if _are_used_alike(term, other, contrasts, ALIKE))
        for other in [*below[sense.id], *(one for id_ in sense.broader for one in having[id_])]:
            if _are_alternatives(term, other) and _are_used_alike(term, other, contrasts, NEXT_ALIKE):
                yield other


def _are_alternatives(one: Term, other: Term) -> bool:
    words, fewer = one.words + other.words, min(len(one.documents), len(other.documents))
    is_apart = len(one.documents & other.documents) < SELDOM_BOTH * fewer
    is_plain = len(words) == 2 and not one.key.endswith(other.key) and not other.key.endswith(one.key)
    return is_apart and is_plain and min(zipf(word, "en") for word in words) >= EVERYDAY_ZIPF


def _are_used_alike(one: Term, other: Term, contrasts: Vectors, least: float) -> bool:
    if (one.concept and other.concept) or any(word.isupper() for word in one.words + other.words):
        return False
    own, others = (contrasts[list(a.documents - b.documents or a.documents)] for a, b in ((one, other), (other, one)))
    if unit(own.sum(axis=0)) @ unit(others.sum(axis=0)) < ALIKE:
        return False
    first, second = unit(embed([one.words, other.words]))
    return bool(first @ second >= least)


def _joined(leader: Term, other: Term) -> Term:
    return replace(
        leader,
        documents=leader.documents | other.documents,
        stressed=leader.stressed | other.stressed,
        quality=max(leader.quality, other.quality),
        concept=leader.concept or other.concept,
        spell=partial(_spelling, leader, other),
    )


def _spelling(leader: Term, other: Term) -> Spelling:
    aliases = dict.fromkeys([*leader.spelling.aliases, other.spelling.running, *other.spelling.aliases])
    return leader.spelling._replace(aliases=tuple(aliases))
