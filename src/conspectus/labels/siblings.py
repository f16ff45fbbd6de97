"""Giving sibling groups labels that differ."""

from collections.abc import Container, Sequence
from itertools import count

from conspectus.labels.confidence.likeness import stems_of
from conspectus.labels.results import Label


def distinct(lists: Sequence[Sequence[Label]], last: Container[int] = ()) -> list[list[Label]]:
    """Return each group's labels without those that came first for another, whatever their plural or word order.

    A contested label goes to the group that is surest of it, and the groups in `last` take what is left. A group
    that loses all its labels keeps its best, with a number.
    """
    claims = []
    for group, labels in enumerate(lists):
        sure = 1.0
        for place, label in enumerate(labels):
            sure = min(sure, label.confidence)  # A group's own order holds, even where it is not by confidence.
            claims.append((group in last, -sure, place, group))
    owners: dict[frozenset[str], int] = {}
    named = set()
    for *_, place, group in sorted(claims):
        if group not in named and owners.setdefault(stems_of(lists[group][place].text), group) == group:
            named.add(group)
    numbers = count(2)
    return [
        [label for label in labels if owners.get(stems_of(label.text), group) == group]
        or [label._replace(text=f"{label.text} ({next(numbers)})") for label in labels[:1]]
        for group, labels in enumerate(lists)
    ]


def unrepeated(labels: Sequence[Label]) -> list[Label]:
    """Return the first of each set of labels that say the same, with the address that any of them has."""
    kept: dict[frozenset[str], Label] = {}
    for label in labels:
        first = kept.setdefault(stems_of(label.text), label)
        if not first.uri and first.text.lower() == label.text.lower():
            kept[stems_of(label.text)] = label._replace(confidence=first.confidence)
    return list(kept.values())
