"""Asking of a finished map's topics, or of new ones, which documents are about them."""

from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from conspectus.documents import Document
from conspectus.hierarchy import chained
from conspectus.maps.assembly import links_of
from conspectus.maps.corpus import Corpus, ordered, sample_size
from conspectus.maps.describing import Descriptions
from conspectus.maps.layout.late import Read
from conspectus.maps.membership import judge, judge_others, seeds_of
from conspectus.maps.membership.examples import Examples
from conspectus.maps.reader import Reader
from conspectus.text.mentions import mentioning
from conspectus.topics import Membership, Reason, Topic

EXAMPLES_OF_EACH = 10  # A sample has at least this many documents of every topic that has them.
FEWEST_ALIKE = 3  # Fewer documents that only seem to mean a name may be chance, and would draw their like after them.

Memberships = dict[str, Membership]


def filed(
    topics: Sequence[Topic],
    former_names: Mapping[str, str],
    known: Sequence[Document],
    new: Sequence[Document],
    reader: Reader,
) -> tuple[list[Memberships], Descriptions, Read]:
    """Return for each topic, whose `known` documents are its seed, its new ones; their descriptions; and what was read.

    A topic that a person renamed is still known by its former name too.
    """
    sample = _sample(topics, known)
    reader = reader.suited_to([*sample, *ordered(new)[: sample_size(len(new))]])
    with reader.reading(new) as batches:
        examples = reader.read(sample, describing=False) if sample else None
        corpus = Corpus.joined(batches)
    descriptions = Descriptions(corpus.ids, corpus.descriptions)
    if examples is None or not topics:
        return [], descriptions, Read(examples, corpus)
    names = [(former_names.get(one.id, one.name), *one.names) for one in topics]
    seeds = np.array([examples.marks(topic.documents) for topic in topics])
    verdicts = judge_others(Examples(examples.profiles, reader.encoder, reader.language), names, seeds, corpus.profiles)
    members = verdicts.members | chained(links_of(topics), verdicts.members)
    found, by_id = (
        [verdicts.memberships(row, own, corpus.ids) for row, own in enumerate(members)],
        {one.id: one for one in new},
    )
    return (
        [
            restated(own, spellings[1:], by_id) if topic.id in former_names else own
            for topic, spellings, own in zip(topics, names, found, strict=True)
        ],
        descriptions,
        Read(examples, corpus),
    )


def gathered(names: Sequence[str], documents: Sequence[Document], reader: Reader) -> list[Memberships]:
    """Return the documents of topics that have only a name. What a first verdict gives is the seed of a second."""
    documents, size = ordered(documents), sample_size(len(documents))
    reader = reader.suited_to(documents[:size])
    with reader.reading(documents[size:], describing=False) as batches:
        sample = reader.read(documents[:size], describing=False)
        corpus = Corpus.joined(chain([sample], batches))
    examples, spellings = Examples(sample.profiles, reader.encoder, reader.language), [(name,) for name in names]
    first = judge(examples, spellings, seeds := seeds_of(examples, spellings)).members
    is_enough = first.sum(axis=1, keepdims=True) >= FEWEST_ALIKE
    verdicts = judge(examples, spellings, np.where(is_enough, first, seeds), corpus.profiles)
    members = verdicts.members & (is_enough | verdicts.mentions)
    return [verdicts.memberships(row, own, corpus.ids) for row, own in enumerate(members)]


def restated(memberships: Memberships, names: Sequence[str], documents: Mapping[str, Document]) -> Memberships:
    """Return the memberships with reasons that are true of a topic's new names."""
    named = mentioning(names, [documents[id_] for id_ in memberships])

    def reason(id_: str, before: Reason) -> Reason:
        return "mention" if id_ in named and before != "person" else "likeness" if before == "mention" else before

    return {id_: own._replace(reason=reason(id_, own.reason)) for id_, own in memberships.items()}


def _sample(topics: Sequence[Topic], documents: Sequence[Document]) -> list[Document]:
    documents, size = ordered(documents), sample_size(len(documents))
    places = {one.id: place for place, one in enumerate(documents)}
    firsts = (sorted(map(places.__getitem__, topic.documents))[:EXAMPLES_OF_EACH] for topic in topics)
    return [documents[place] for place in sorted({*range(size), *chain.from_iterable(firsts)})]
