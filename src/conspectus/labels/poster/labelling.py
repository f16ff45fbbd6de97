"""The poster's method from end to end: WikiLabel chooses, and the confidence model says how sure."""

from collections.abc import Sequence

from conspectus.knowledge import Knowledge
from conspectus.knowledge.interface import ALIAS
from conspectus.knowledge.names import name_key
from conspectus.labels.confidence.likeness import stems_of
from conspectus.labels.poster.tiers import Tiers, tier_scores
from conspectus.labels.poster.wikilabel import Match, matches
from conspectus.labels.results import Label, best_first
from conspectus.learning.calibration import Densities

MEASURE = "cosine"
MOST_LABELS = 6  # Each costs a search.


def poster_labels(terms: Sequence[str], knowledge: Knowledge, model: Densities) -> list[Label]:
    """Return the titles with the best WikiLabel scores, in that order."""
    best: dict[frozenset[str], Match] = {}
    for match in matches(terms, knowledge):
        best.setdefault(stems_of(match.label), match)
    kept = list(best.values())[:MOST_LABELS]
    chances = model.chance(two_tier_scores(terms, [match.text for match in kept], knowledge))
    return [Label(match.label, float(chance), match.uri) for match, chance in zip(kept, chances, strict=True)]


def rate_titles(terms: Sequence[str], titles: Sequence[str], knowledge: Knowledge, model: Densities) -> list[Label]:
    """Return the given titles by confidence. One that has no page with text stands for itself."""
    texts = articles(titles, knowledge)
    chances = model.chance(two_tier_scores(terms, [texts.get(title, title) for title in titles], knowledge))
    return list(best_first(Label(title, float(chance)) for title, chance in zip(titles, chances, strict=True)))


def two_tier_scores(terms: Sequence[str], texts: Sequence[str], knowledge: Knowledge) -> list[float]:
    """Return the two-tier similarity of each text to a topic."""
    topic = Tiers.of(" ".join(terms), knowledge)
    return [tier_scores(MEASURE, topic, Tiers.of(text, knowledge))[2] for text in texts]


def concepts_named(titles: Sequence[str], knowledge: Knowledge) -> dict[str, str]:
    """Return the id of the concept that bears each title, whatever its letter case."""
    keys = {title: name_key(title, knowledge.about.language) for title in titles}
    entries = knowledge.lookup({key: title for title, key in keys.items()})
    senses = {title: entries[key].senses for title, key in keys.items() if key in entries}
    best = {title: max(own, key=lambda sense: sense.named) for title, own in senses.items() if own}
    return {title: sense.concept for title, sense in best.items() if sense.named >= ALIAS}


def articles(titles: Sequence[str], knowledge: Knowledge) -> dict[str, str]:
    """Return the text of each title's page, where it has one."""
    ids = concepts_named(titles, knowledge)
    passages = knowledge.passages(ids.values())
    texts = {title: " ".join(one.text for one in passages.get(id_, ())).strip() for title, id_ in ids.items()}
    return {title: f"{title} {text}" for title, text in texts.items() if text}
