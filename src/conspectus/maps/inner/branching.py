"""The topics of the map inside a topic.

It takes the steps of any map, on less: one cut of one tree gives the candidates, and all of them are selected.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from conspectus.data.topics import Topic
from conspectus.labels import judging
from conspectus.labels.naming import Name
from conspectus.maps import assembly
from conspectus.maps.builtin.candidates import Candidate, cluster_candidates, sized
from conspectus.maps.clusters import Tree
from conspectus.maps.inner.vocabulary import Phrase, keyphrase_terms
from conspectus.maps.membership import Verdicts, judge
from conspectus.maps.membership.examples import Examples
from conspectus.maps.profiles import Profiles
from conspectus.maps.sameness import are_same, overlaps
from conspectus.text.encoders import Encoder
from conspectus.work import progress

USUAL_GROUP = 30
MOST_GROUPS = 14


class Sample(NamedTuple):
    """The first of a topic's `total` documents, and the names that are `taken` by it and by the topics around it."""

    profiles: Profiles
    keyphrases: list[list[Phrase]]
    taken: tuple[str, ...]
    total: int


class Branches(NamedTuple):
    """Empty topics, the candidates that they were, and the verdicts on the sample."""

    topics: list[Topic]
    candidates: list[Candidate]
    verdicts: Verdicts


def branches(encoder: Encoder, language: str, sample: Sample) -> Branches | None:
    """Return the topics inside a sample, if it has two or more."""
    examples = Examples(sample.profiles, encoder, language)
    terms = keyphrase_terms(sample.profiles, sample.keyphrases, sample.taken, encoder, language)
    clusters = Tree(examples.view).cut(min(max(sample.total // USUAL_GROUP, 3), MOST_GROUPS))
    if not (candidates := list(cluster_candidates(clusters, terms))):
        return None
    verdicts = judge(examples, [one.spellings for one in candidates], np.array([one.seed for one in candidates]))
    if len(chosen := _best_named(candidates, verdicts)) < 2:
        return None
    best, verdicts = [candidates[row] for row in chosen], verdicts.of(chosen)
    topics = assembly.named([terms[one.term] for one in best], encoder, language)
    confidences = judging.confidences(verdicts.members, [Name((one.term,), one.fit) for one in best], terms)
    return Branches(
        [replace(one, confidence=own) for one, own in zip(topics, confidences, strict=True)], best, verdicts
    )


def filed(encoder: Encoder, language: str, job: tuple[list[Candidate], Profiles]) -> Verdicts:
    """Return the verdicts of some candidates on the documents that follow their sample."""
    best, documents = job
    seeds = np.array([one.seed for one in best])
    examples = Examples(documents.take(np.arange(seeds.shape[1])), encoder, language)
    with progress.muted():
        verdicts = judge(examples, [one.spellings for one in best], seeds, documents)
    return verdicts.at(np.arange(len(examples), len(documents)))


def _best_named(candidates: list[Candidate], verdicts: Verdicts) -> list[int]:
    """Give each cluster the name that fits it and keeps its documents, unless that or the like has been taken."""
    members, seeds = verdicts.members, np.array([one.seed for one in candidates])
    merit = overlaps(members, seeds).diagonal() ** 2 * [one.fit for one in candidates]
    clash = are_same(members, members) | are_same(seeds, seeds)
    chosen: list[int] = []
    for row in sorted(np.flatnonzero(sized(members)).tolist(), key=lambda row: -merit[row]):
        if not any(clash[row, other] or candidates[row].term == candidates[other].term for other in chosen):
            chosen.append(row)
    return chosen
