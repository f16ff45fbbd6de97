"""Keeping a map up to date: new documents, and a new build that keeps its corrections."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from conspectus.api import maps, reading
from conspectus.api.maps import TopicMap
from conspectus.documents import Collection, beside_descriptions
from conspectus.export.wording import counted
from conspectus.maps.corpus import Corpus
from conspectus.maps.describing import Descriptions
from conspectus.maps.editing import updating
from conspectus.maps.editing.arrivals import Arrivals, arrivals
from conspectus.maps.editing.rebuilding import with_corrections
from conspectus.parallel import one_thread
from conspectus.text.preferences import Preferences
from conspectus.topics import MapData

log = logging.getLogger(__name__)

Build = Callable[[Collection], MapData]


def file_documents(saved: MapData, documents: Any) -> TopicMap:
    """Return the map with the documents that it lacks, filed and marked as new, and with news of those that it has."""
    return maps.converted(_filed(saved, arrivals(saved.documents, reading.as_collection(documents))))


def update_map(saved: MapData, documents: Any, build: Build = maps.build_map) -> TopicMap:
    """Return what `file_documents` does, with the topics proposed that a new build finds in the new documents."""
    given = reading.as_collection(documents)
    found = arrivals(saved.documents, given)
    result = _filed(saved, found)
    if found.changed:
        log.info("Took the new text or cells of %s that the map has.", counted(len(found.changed), "document"))
    if found.new:
        result = updating.with_proposals(result, build(result.documents).topics)
        proposed = ", ".join(topic.name for topic in result.topics[len(saved.topics) :])
        added = counted(len(found.new), "new document")
        log.info("Filed %s. %s", added, f"Proposed: {proposed}." if proposed else "No topic is new.")
    elif not found.changed:
        log.info("Nothing is new: the map already has the %s given.", counted(len(given), "document"))
    return maps.converted(result)


def _filed(saved: MapData, found: Arrivals) -> MapData:
    with one_thread():
        if found.changed:
            saved = updating.with_changes(saved, _described_again(saved.documents, found.known))
        return updating.with_documents(saved, _described(found.new)) if found.new else saved


def _described_again(before: Collection, now: Collection) -> Collection:
    reworded = [new for _, new in updating.reworded_pairs(before, now)]
    found = Descriptions(Corpus.of(reworded), Preferences()).of_documents() if reworded else {}
    return replace(now, documents=tuple(replace(one, fields={**one.fields, **found.get(one.id, {})}) for one in now))


def rebuild_map(saved: MapData, build: Build = maps.build_map) -> TopicMap:
    """Return a new map of a map's documents, with its corrections."""
    return maps.converted(replace(with_corrections(build(saved.documents), saved), seen=saved.seen))


def _described(new: Collection) -> Collection:
    """Add keyphrases and a summary. As in a build, the input's own fields of those names stay under others."""
    found = Descriptions(Corpus.of(new), Preferences()).of_documents()
    own = [{beside_descriptions(k): v for k, v in one.fields.items()} for one in new]
    documents = (replace(one, fields=fields | found[one.id]) for one, fields in zip(new, own, strict=True))
    return replace(new, documents=tuple(documents))
