"""The two-tier model: two texts are compared as they are, and again with their nearest pages mixed in."""

from collections import Counter
from typing import NamedTuple

from conspectus.knowledge import Knowledge
from conspectus.labels.poster.measures import Bag, bag, mixture, similarity, words
from conspectus.text.space import content_stems

QUERY_WORDS = 10
NEAREST_PAGES = 10
FIRST_TIER_WEIGHT = 0.5  # The poster's gamma.


class Tiers(NamedTuple):
    """A text, and its expansion."""

    plain: Bag
    expanded: Bag

    @classmethod
    def of(cls, text: str, knowledge: Knowledge) -> "Tiers":
        """Return a text with the pages that its commonest words find; together these weigh as much as it does."""
        language = knowledge.about.language
        counts = Counter(word for word in words(text) if content_stems(word, language))
        nearest = knowledge.search([word for word, _ in counts.most_common(QUERY_WORDS)], NEAREST_PAGES)
        plain, pages = bag(text, language), mixture(bag(f"{one.title} {one.text}", language) for one in nearest)
        return cls(plain, mixture([plain, pages]))


def tier_scores(measure: str, topic: Tiers, page: Tiers) -> tuple[float, float, float]:
    """Return the similarity at the first tier, that at the second, and their blend: T1, T2 and TTM."""
    first, second = (similarity(measure, *pair) for pair in zip(topic, page, strict=True))
    return first, second, FIRST_TIER_WEIGHT * first + (1 - FIRST_TIER_WEIGHT) * second
