"""A new map that keeps an old one's corrections.

Every topic that a correction names is carried over with its id, name and documents, and stands to the other such
topics as it did. The new map's topics fill in around them, less those that were removed or merged away.
"""

from dataclasses import replace

from conspectus.maps.editing.likeness import retired, twin
from conspectus.maps.editing.record import KEY, corrections_of
from conspectus.maps.editing.sheet import Sheet
from conspectus.topics import MapData, Topic


def with_corrections(fresh: MapData, old: MapData) -> MapData:
    """Return a new map of the old one's documents, corrected as that was."""
    if not (log := corrections_of(old)):
        return fresh
    before, built = Sheet(old.topics), Sheet(fresh.topics)
    placed = {one["topic"] for one in log if one["kind"] in ("move", "add")} & before.topics.keys()
    named = {one.get(key) for one in log for key in ("topic", "into", "under")}
    named = named.union(*(before.broader[id_] for id_ in placed))
    kept = {topic.id: topic for topic in old.topics if topic.id in named}
    successors = _successors(built, kept, retired(old))
    sheet = Sheet(replace(kept.get(id_) or built[id_], broader=()) for id_ in successors.values())
    for id_ in sorted(kept.keys() - sheet.topics.keys(), key=before.order.index):
        sheet.insert(kept[id_], before.order.index(id_))
    ties = _Ties(sheet, {id_: before.above(id_) & kept.keys() for id_ in kept}, placed)
    for lower, id_ in successors.items():
        for upper in sorted(built.broader[lower]):
            ties.offer(successors[upper], id_)
    for id_ in sorted(kept.keys() - set(successors.values())):
        ties.offer(sheet.holder(id_, sheet.order), id_)
    for one in log:
        if one["kind"] == "exclude" and one["topic"] in kept and one["document"] not in before.documents[one["topic"]]:
            sheet.take(one["topic"], {one["document"]})
    sheet.shed(sheet.order, {one.id for one in fresh.documents})
    return replace(fresh, topics=sheet.finished(), extra={**fresh.extra, KEY: log})


def _successors(built: Sheet, kept: dict[str, Topic], gone: list[Topic]) -> dict[str, str]:
    """Return the id that each new topic has in the result: its own, or a kept topic's. Delete the unwanted."""
    successors: dict[str, str] = {}
    for topic in list(built.topics.values()):
        same = twin(topic, kept.values())
        if (same.id in successors.values()) if same else twin(topic, gone):
            built.delete(topic.id)
        else:
            successors[topic.id] = (same or topic).id
    return successors


class _Ties:
    """Links the kept topics as they were (`above`), and takes the further links that change nothing of that."""

    def __init__(self, sheet: Sheet, above: dict[str, set[str]], placed: set[str]) -> None:
        self.sheet, self.above, self.placed = sheet, above, placed
        for lower, uppers in above.items():
            sheet.broader[lower] |= uppers

    def offer(self, upper: str | None, lower: str) -> None:
        """Link two topics, unless a person placed the lower, or the link would make a cycle or tie two kept topics."""
        if upper is None or lower in self.placed:
            return
        uppers, lowers = {upper} | self.sheet.above(upper), {lower} | self.sheet.below(lower)
        tied = any(not uppers & self.above.keys() <= self.above[id_] for id_ in lowers & self.above.keys())
        if not tied and not uppers & lowers:
            self.sheet.link(upper, lower)
