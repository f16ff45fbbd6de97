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

EVERYDAY_WORDS = 16_000
NEAR_WORDS = 12
JOINED_AMONG = 4
PAGES = 15
PAGES_TO_CLIMB_FROM = 5


def own_labels(terms: Sequence[str], language: str) -> list[str]:
    """Return the terms that could be headings or, if none could, all."""
    return [term for term in terms if _is_noun(term, language)] or list(terms)


def near_words(terms: Sequence[str]) -> list[str]:
    """Return the everyday English nouns nearest to the terms' centre: "employment" for worker, job and pay."""
    words, vectors = _everyday()
    nearness = vectors @ unit(embed([words_of(term) for term in terms])).sum(axis=0)
    return [words[row] for row in np.argsort(-nearness)[:NEAR_WORDS] if _is_noun(words[row], "en")]


def pairs(terms: Sequence[str], language: str) -> list[str]:
    """Return the leading terms joined in twos."""
    link = CONJUNCTIONS.get(language, "&")
    leading = combinations(terms[:JOINED_AMONG], 2)
    return [f"{one} {link} {other}" for one, other in leading if not stems_of(one) & stems_of(other)]


def page_titles(terms: Sequence[str], knowledge: Knowledge) -> list[Page]:
    """Return the titles of the best-matching pages and sections, and the concepts above the very best."""
    found = matches(terms, knowledge)[:PAGES]
    above = knowledge.concepts(dict.fromkeys(id_ for one in found[:PAGES_TO_CLIMB_FROM] for id_ in one.concept.broader))
    concepts = [*(match.concept for match in found), *above.values()]
    titles = [Page(concept.name, concept.uri) for concept in concepts if concept.topical]
    titles += [Page(match.label, match.uri) for match in found]
    return [Page(heading(page.text), page.uri) for page in dict.fromkeys(titles) if page.text]


def _is_noun(term: str, language: str) -> bool:
    words = term.split()
    empty = all(is_filler(word, language) or word.lower() in function_words(language) for word in words)
    if empty or not any(map(str.isalpha, term)):
        return False
    return language != "en" or tag_sentences([["the", *words, "of"]], "en")[0][-2] in "NSG"


@cache
def _everyday() -> tuple[list[str], Vectors]:
    words = [word for word in frequencies("en") if word.isalpha() and len(word) > 3][:EVERYDAY_WORDS]
    return words, unit(word_vectors(words))
