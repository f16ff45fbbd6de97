"""From a large collection to its map: the steps, in order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from conspectus import parallel, progress
from conspectus.documents import Collection, Document
from conspectus.knowledge import Knowledge, collector
from conspectus.maps import assembly
from conspectus.maps.building import Draft, with_descriptions
from conspectus.maps.corpus import Corpus
from conspectus.maps.describing import Description, Descriptions, describe
from conspectus.maps.editing.filing import Filer
from conspectus.maps.graph import Members
from conspectus.maps.large import inner
from conspectus.maps.large.profiles import Profiles
from conspectus.maps.large.vocabulary import Phrase
from conspectus.maps.selectors import Selector
from conspectus.text import batching, languages
from conspectus.text.analysis import analyse_quietly
from conspectus.text.preferences import Preferences
from conspectus.topics import Topic

USUAL_TOPICS = 60
SMALLEST_SAMPLE, LARGEST_SAMPLE, SAMPLED_SHARE = 1_000, 2_500, 0.2
FILED_AT_ONCE = 5_000
BATCHES_AHEAD = 20  # For each worker: enough to keep it busy while the topics are found.
OPENED_A_SECOND = 2_500  # Documents of the topics that get inner maps.


@dataclass(frozen=True)
class Request:
    """What the user asked of a map."""

    selector: Selector
    count: int | None
    preferences: Preferences
    language: str | None = None
    knowledge: Knowledge | None = None
    only_knowledge: bool = False


def large_map(
    collection: Collection, copies: Sequence[Sequence[Document]], request: Request
) -> tuple[tuple[Topic, ...], Collection]:
    """Return the topics and the described collection. `copies` has the documents of each text, in a corpus's order."""
    size = int(np.clip(SAMPLED_SHARE * len(copies), SMALLEST_SAMPLE, LARGEST_SAMPLE))
    texts, ids = [same[0] for same in copies], [[document.id for document in same] for same in copies]
    job = partial(_read, request.preferences, request.language and languages.language_code(request.language))
    rest, seconds = batching.batches(texts[size:]), batching.seconds(texts[size:])
    with parallel.started(job, rest, seconds=seconds, ahead=BATCHES_AHEAD) as batches:
        corpus = Corpus(analyse_quietly(texts[:size], request.language), ids[:size])
        descriptions = Descriptions(corpus, request.preferences)
        examples = Profiles.of(list(map(request.preferences.reworded, corpus.analyses)))
        topics = _topics(collection, descriptions, request)
        filer = Filer(topics, texts[:size], examples) if topics else None
        profiles = Profiles.joined(chain([examples], _noted(batches, descriptions, ids)))
    languages.warn_of_unsupported(profiles.languages)
    if filer:
        members = np.hstack([[corpus.marks(topic.documents) for topic in topics], *_filed(filer, profiles, size)])
        topics = tuple(
            replace(one, documents=_ids(np.flatnonzero(row), ids)) for one, row in zip(topics, members, strict=True)
        )
        if not request.only_knowledge:
            topics = _opened(topics, members, profiles, descriptions)
    return topics, with_descriptions(collection, descriptions)


def _topics(collection: Collection, sample: Descriptions, request: Request) -> tuple[Topic, ...]:
    """Return the topics of the sample, and let go of their graph."""
    draft = Draft.of(collection, request.preferences, None, request.knowledge, request.only_knowledge, sample.corpus)
    count = request.count or USUAL_TOPICS
    return draft.topics(draft.choose(request.selector, max(count, USUAL_TOPICS)), count, sample)


def _read(preferences: Preferences, language: str | None, batch: list[Document]) -> tuple[Profiles, list[Description]]:
    """Do all that needs a document's analysis. This runs in a worker."""
    with collector.paused(), progress.muted():
        analyses = analyse_quietly(batch, language)
        return Profiles.of(list(map(preferences.reworded, analyses))), describe(analyses, preferences)


def _noted(
    batches: Iterable[tuple[Profiles, list[Description]]], descriptions: Descriptions, ids: list[list[str]]
) -> Iterator[Profiles]:
    """Yield each batch's profiles, and add its descriptions to the others."""
    for profiles, found in batches:
        done = len(descriptions.ids)
        progress.report("Describing documents", done, len(ids))
        descriptions.add(ids[done : done + len(found)], found)
        yield profiles


def _filed(filer: Filer, profiles: Profiles, first: int) -> Iterator[Members]:
    for start in range(first, len(profiles), FILED_AT_ONCE):
        progress.report("Filing documents", start, len(profiles))
        yield filer.marks(profiles.take(np.arange(start, min(start + FILED_AT_ONCE, len(profiles)))))


def _opened(
    topics: tuple[Topic, ...], members: Members, profiles: Profiles, descriptions: Descriptions
) -> tuple[Topic, ...]:
    """Return the topics, the large ones with a map inside."""
    phrases = {key: Phrase(key, descriptions.text(key)) for key in descriptions.spellings}
    whole = inner.Part(np.arange(len(profiles)), profiles, [[phrases[key] for key in own] for own in descriptions.keys])
    large = [row for row, own in enumerate(members) if own.sum() > inner.READABLE]
    parts = (whole.take(np.flatnonzero(members[row]), topics[row].name, *topics[row].aliases) for row in large)
    found = parallel.run(inner.branches, parts, seconds=members[large].sum() / OPENED_A_SECOND)
    result = list(topics)
    for row, branches in zip(progress.track(large, "Mapping inside topics"), found, strict=True):
        extra = {**topics[row].extra, **_inner_map(topics[row].id, branches, descriptions)}
        result[row] = replace(topics[row], extra=extra)
    return tuple(result)


def _inner_map(outer: str, branches: list[inner.Branch], descriptions: Descriptions) -> dict[str, Any]:
    """Return the key that holds a topic's inner map, if it has one."""

    def topic(branch: inner.Branch) -> Topic:
        id_, ids = assembly.topic_id([outer, branch.name]), descriptions.ids
        extra = {
            "keyphrases": descriptions.typical(branch.rows, branch.name),
            "central": [ids[row][0] for row in branch.central],
        }
        return Topic(
            id_, branch.name, _ids(branch.rows, ids), extra=extra | _inner_map(id_, branch.branches, descriptions)
        )

    return {"map": {"topics": [topic(branch).to_json() for branch in branches]}} if branches else {}


def _ids(rows: Iterable[int], ids: Sequence[Sequence[str]]) -> tuple[str, ...]:
    return tuple(sorted(id_ for row in rows for id_ in ids[row]))
