"""Rating a topic's labels, on the scale from 0 to 3 that their confidences foretell."""

from collections import Counter
from collections.abc import Sequence
from math import log
from typing import Any

from conspectus.api.web.reviews.items import PRODUCT, Form, Item, Rival, Scale, shuffled
from conspectus.documents import Document
from conspectus.export.wording import heading_of
from conspectus.topics import MapData, Topic
from conspectus.workspace.maps import Stored

FORM = Form(
    Scale("How well does each label name these documents?", ("Unfitting", "Related", "Reasonable", "Very good"))
)
RUNNERS_UP = 2
TERMS = 10
TITLES = 6
SAMPLE = 2_000

Label = tuple[str, float | None]


def prepare(stored: Stored, rival: Rival) -> tuple[list[str], list[Item]]:
    """Topics that a person named are left out."""
    from conspectus.maps.editing.record import corrections_of

    touched = {one.get("topic") for one in corrections_of(stored.data) if one.get("kind") in ("rename", "add")}
    topics = shuffled(topic for topic in stored.data.topics if topic.documents and topic.id not in touched)
    sources = [PRODUCT, rival.name("Top tf-idf phrase"), "The runners-up"]
    if not topics:
        return sources[:2], []
    by_id = {document.id: document for document in stored.data.documents}
    members = [[by_id[id_] for id_ in topic.documents] for topic in topics]
    phrases = _telling_phrases(stored.data, topics)
    if rival.model:
        theirs = _by_model(stored.data, topics, rival)
    else:
        names = [_commonest(own, rival.field) for own in members] if rival.field else [own[:1] for own in phrases]
        theirs = [[(name, None) for name in own] for own in names]
    items = [_item(*parts) for parts in zip(topics, members, phrases, theirs, strict=True) if parts[-1]]
    return sources if items else sources[:2], items


def examples(item: Item, ratings: Sequence[int]) -> list[Item]:
    """What is recalibrated is the confidence that a label had in the map. With none, the labels teach by the terms."""
    rated = [
        {"text": part["text"], "rating": rating, "confidence": part["confidence"]}
        for part, rating in zip(item["parts"], ratings, strict=True)
    ]
    if sure := [label for label in rated if label["confidence"] is not None]:
        return [item["record"] | {"labels": sure}]
    return [{key: item["record"][key] for key in ("id", "terms")} | {"labels": rated}]


def _item(topic: Topic, documents: list[Document], phrases: list[str], theirs: list[Label]) -> Item:
    others = [(one["text"], one.get("confidence")) for one in topic.extra.get("runners_up", ())[:RUNNERS_UP]]
    parts: dict[str, dict[str, Any]] = {}
    for source, labels in ((0, [(topic.name, topic.confidence)]), (2, others), (1, theirs)):
        for text, confidence in labels:
            part: dict[str, Any] = {
                "text": text[:1].upper() + text[1:],
                "confidence": None if source == 1 else confidence,
                "sources": [],
            }
            parts.setdefault(text.casefold(), part)["sources"].append(source)
    terms = shuffled(phrases)  # In their order, the first would give the baseline away.
    titles = [heading_of(one) for one in shuffled(documents)[:TITLES]]
    return {
        "subject": {"title": f"A topic of {len(documents):,} documents", "terms": terms, "documents": titles},
        "parts": shuffled(parts.values()),
        "record": {"id": topic.id, "terms": phrases, "documents": len(documents)},
    }


def _telling_phrases(data: MapData, topics: Sequence[Topic]) -> list[list[str]]:
    """Return each topic's phrases by tf-idf: in how many of its documents they are, times their rarity in all."""
    from conspectus.text.analysis import analyse_all

    spellings: dict[str, str] = {}
    keys: dict[str, set[str]] = {}
    for analysis in analyse_all(shuffled(data.documents)[:SAMPLE]):
        keys[analysis.document.id] = {mention.key for mention in analysis.mentions}
        spellings |= {one.key: " ".join(analysis.words[one.start : one.stop]) for one in analysis.mentions}
    spread, found = Counter(key for own in keys.values() for key in own), []
    for topic in topics:
        counts = Counter(key for id_ in topic.documents for key in keys.get(id_, ()))
        ranked = sorted((-count * log(len(keys) / spread[key]), key) for key, count in counts.items())
        found.append([word.lower() if (word := spellings[key]).istitle() else word for _, key in ranked[:TERMS]])
    return found


def _commonest(documents: Sequence[Document], field: str) -> list[str]:
    given = (document.fields.get(field) for document in documents)
    values = (value for own in given for value in (own if isinstance(own, list) else [own]) if isinstance(value, str))
    return [value for value, _ in Counter(filter(None, values)).most_common(1)]


def _by_model(data: MapData, topics: Sequence[Topic], rival: Rival) -> list[list[Label]]:
    from conspectus.api.labels import label_groups

    groups = [[topic.id for topic in own] or None for own in data.topics_by_document().values()]
    found = {line["id"]: line["labels"] for line in label_groups(data.documents, groups, top=1, model=rival.model)}
    return [[(label["text"], None) for label in found.get(topic.id, ())] for topic in topics]
