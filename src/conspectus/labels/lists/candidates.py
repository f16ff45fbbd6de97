"""The labels that a list of top terms suggests."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np

from conspectus.knowledge import Knowledge
from conspectus.labels.confidence.likeness import stems_of, words_of
from conspectus.labels.naming import CONJUNCTIONS
from conspectus.labels.poster.wikilabel import matches
from conspectus.labels.results import Page
from conspectus.text.lexicon import frequencies, function_words
from conspectus.text.phrases import is_filler
from conspectus.text.spelling import heading
from conspectus.text.tagging import tag_sentences
from conspectus.text.vectors import Vectors, embed, unit, word_vectors

EVERYDAY_WORDS = 10_000
PIECE = 3  # Letters.
NEAR_WORDS = 25
NEAR, SEVERAL = 0.2, 3  # A cosine, and a number of terms.
LEADING = 3
PAGES = 15
PAGES_TO_CLIMB_FROM = 5


def nouns(terms: Sequence[str], language: str) -> list[str]:
    """Return the terms that could be headings. A leading one need only be able to follow "the", as "golf" is."""
    return [term for rank, term in enumerate(terms) if _is_noun(term, language, ["the"] * (rank < LEADING))]


def near_words(terms: Sequence[str]) -> list[str]:
    """Return the everyday English nouns nearest to the terms' centre: "genetics" for species, sequence and evolution.

    The vectors are made of word pieces, so a word seems near any term with which it shares one: "booking" is near
    "book". So one that starts as a term does is left out, and a word must be near several terms.
    """
    words, vectors = _everyday()
    nearness = vectors @ unit(embed([words_of(term) for term in terms])).T
    given = {word for term in terms for word in words_of(term)}
    starts = tuple(word[:PIECE] for word in given if len(word) >= PIECE)
    nearest = np.argsort(-nearness.sum(axis=1))[:NEAR_WORDS]
    shared = (words[row] for row in nearest if (nearness[row] >= NEAR).sum() >= SEVERAL)
    return [word for word in shared if not word.startswith(starts) and _is_noun(word, "en")]


def pairs(terms: Sequence[str], language: str) -> list[str]:
    """Return the leading terms joined in twos."""
    link = CONJUNCTIONS.get(language, "&")
    leading = combinations(terms[:LEADING], 2)
    return [f"{one} {link} {other}" for one, other in leading if not stems_of(one) & stems_of(other)]


def page_titles(terms: Sequence[str], knowledge: Knowledge) -> list[Page]:
    """Return the titles of the best-matching pages and sections, and the concepts above the very best."""
    found = matches(terms, knowledge)[:PAGES]
    above = knowledge.concepts(dict.fromkeys(id_ for one in found[:PAGES_TO_CLIMB_FROM] for id_ in one.concept.broader))
    concepts = [*(match.concept for match in found), *above.values()]
    titles = [Page(concept.name, concept.uri) for concept in concepts if concept.topical]
    titles += [Page(match.label, match.uri) for match in found if _is_noun(match.label, knowledge.about.language)]
    return [Page(heading(page.text), page.uri) for page in dict.fromkeys(titles) if page.text]


def _is_noun(term: str, language: str, before: Sequence[str] = ()) -> bool:
    words = term.split()
    empty = all(is_filler(word, language) or word.lower() in function_words(language) for word in words)
    if empty or not any(map(str.isalpha, term)):
        return False
    return language != "en" or tag_sentences([[*before, *words]], "en")[0][-1] in "NSG"


@cache
def _everyday() -> tuple[list[str], Vectors]:
    words = [word for word in frequencies("en") if word.isalpha() and len(word) > 3][:EVERYDAY_WORDS]
    return words, unit(word_vectors(words))
