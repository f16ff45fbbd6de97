"""WikiLabel: the titles of the pages and sections that best match a topic's top terms."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

from conspectus.knowledge import Concept, Knowledge, Passage
from conspectus.labels.poster.measures import Bag, bag, similarity

PAGES = 40  # The poster's M.
COSINE_WEIGHT = 0.5  # Its lambda.


class Match(NamedTuple):
    """A possible label, with the text behind it, the concept that this belongs to, and its WikiLabel score."""

    label: str
    uri: str | None
    text: str
    concept: Concept
    score: float


def wikilabel_score(label: str, text: str, topic: Bag, language: str) -> float:
    """Weigh the cosine of the page and the topic against OVL: the share of the label's words that the topic has."""
    stems = bag(label, language)
    overlap = sum(stem in topic for stem in stems) / max(len(stems), 1)
    return COSINE_WEIGHT * similarity("cosine", bag(text, language), topic) + (1 - COSINE_WEIGHT) * overlap


def matches(terms: Sequence[str], knowledge: Knowledge) -> list[Match]:
    """Return the best-matching pages, best first. An article's sections count as pages of their own."""
    passages, language = knowledge.search(terms, PAGES), knowledge.about.language
    concepts, topic = knowledge.concepts(dict.fromkeys(one.concept for one in passages)), bag(" ".join(terms), language)
    found = []
    for passage in passages:
        if (concept := concepts.get(passage.concept)) and concept.topical:
            label = passage.heading or concept.name
            text = f"{label} {passage.text}"
            score = wikilabel_score(label, text, topic, language)
            found.append(Match(label, _address(passage, concept), text, concept, score))
    return sorted(found, key=lambda match: -match.score)


def _address(passage: Passage, concept: Concept) -> str | None:
    return (
        f"{concept.uri}#{quote(passage.heading.replace(' ', '_'))}" if concept.uri and passage.heading else concept.uri
    )
