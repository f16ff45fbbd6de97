"""Keeping a map up to date: new documents, and a new build that keeps its corrections."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from conspectus.api import maps, reading
from conspectus.api.maps import TopicMap
from conspectus.documents import Collection
from conspectus.export.wording import counted
from conspectus.maps.corpus import Corpus
from conspectus.maps.describing import Descriptions
from conspectus.maps.editing import updating
from conspectus.maps.editing.arrivals import arrivals
from conspectus.maps.editing.rebuilding import with_corrections
from conspectus.parallel import one_thread
from conspectus.text.preferences import Preferences
from conspectus.topics import MapData

log = logging.getLogger(__name__)

Build = Callable[[Collection], MapData]


def file_documents(saved: MapData, documents: Any) -> TopicMap:
    """Return the map with the documents that it lacks, filed into its topics and marked as new."""
    if not len(new := arrivals(saved.documents, reading.as_collection(documents))):
        return maps.converted(saved)
    with one_thread():
        return maps.converted(updating.with_documents(saved, _described(new)))


def update_map(saved: MapData, documents: Any, build: Build = maps.build_map) -> TopicMap:
    """Return what `file_documents` does, with the topics proposed that a new build finds in the new documents."""
    given = reading.as_collection(documents)
    filed = file_documents(saved, given)
    if not (added := len(filed.documents) - len(saved.documents)):
        log.info("Nothing is new: the map already has the %s given.", counted(len(given), "document"))
        return filed
    result = updating.with_proposals(filed, build(filed.documents).topics)
    proposed = ", ".join(topic.name for topic in result.topics[len(saved.topics) :])
    log.info(
        "Filed %s. %s", counted(added, "new document"), f"Proposed: {proposed}." if proposed else "No topic is new."
    )
    return maps.converted(result)


def rebuild_map(saved: MapData, build: Build = maps.build_map) -> TopicMap:
    """Return a new map of a map's documents, with its corrections."""
    return maps.converted(with_corrections(build(saved.documents), saved))


def _described(new: Collection) -> Collection:
    """Add keyphrases and a summary. As in a build, the input's own fields of those names stay under others."""
    found = Descriptions(Corpus.of(new), Preferences()).of_documents()
    own = [{f"input_{k}" if k in found[one.id] else k: v for k, v in one.fields.items()} for one in new]
    documents = (replace(one, fields=fields | found[one.id]) for one, fields in zip(new, own, strict=True))
    return replace(new, documents=tuple(documents))
