"""Putting new documents into given topics, in time that grows in step with their number.

A topic is learned from the documents that it has. Ridge regression on their meaning and words gives each document a
score, and a logistic model weighs that score against the mentions of the topic's name: some topics are a cluster, and
others just the documents that use a term. The second model learns from leave-one-out scores, which ridge regression
gives in closed form, and so trusts the first as far as it holds for unseen documents.
"""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from conspectus import progress
from conspectus.documents import Document
from conspectus.hierarchy import chained, closure
from conspectus.learning.linear import Linear, fit_logistic
from conspectus.maps.editing.skimming import Skim
from conspectus.maps.graph import Members
from conspectus.text.space import Space, incidence
from conspectus.text.vectors import unit
from conspectus.topics import Topic

MOST_EXAMPLES = 2_000
EXAMPLES_OF_EACH = 10  # A sample has at least this many documents of every topic that has them.
AT_ONCE = 2_000
RIDGE = 1.0
PENALTY = 0.5
LEAST_CHANCE = 0.4
LEAD = 0.4
BY_NAME = Linear([0.0, 2.0, 0.0, 0.0, 0.0], -1.0)  # For a topic with too few documents to learn from.


class Reading(Protocol):
    """What filing needs to know of some documents. A `Skim` is one."""

    @property
    def space(self) -> Space:
        """The documents' meanings and stems."""

    def mentions(self, phrases: Iterable[str]) -> NDArray[np.int64]:
        """Count each document's mentions of the phrases. One in the title counts twice."""


class Filer:
    """What was learned of some topics from `documents`: from a sample, or from all if their `reading` is given."""

    def __init__(self, topics: Sequence[Topic], documents: Sequence[Document], reading: Reading | None = None) -> None:
        examples = documents if reading else _sample(topics, documents)
        skim, owns = reading or Skim(examples), [set(topic.documents) for topic in topics]
        members = np.array([[one.id in own for own in owns] for one in examples], float)
        self.topics, self.describe = topics, _Description(skim.space)
        self.above = closure(np.array([[one.id in other.broader for other in topics] for one in topics]))
        self.weights, self.means, scores = _ridge(*self.describe(skim.space), members)
        self.models = [
            fit_logistic(_signs(topic, skim, own), wanted, penalty=PENALTY) if wanted.sum() > 1 else BY_NAME
            for topic, own, wanted in zip(topics, scores.T, members.T, strict=True)
        ]

    def members(self, documents: Sequence[Document]) -> Members:
        """Return a row for each topic that marks its documents among these, with those of its narrower topics."""
        return np.hstack([np.zeros((len(self.topics), 0), bool), *self._batches(documents)])

    def marks(self, reading: Reading) -> Members:
        """Return the same for documents that have been read."""
        meaning, words = self.describe(reading.space)
        scores = meaning @ self.weights[0] + words @ self.weights[1] + self.means
        signs = np.array([_signs(topic, reading, own) for topic, own in zip(self.topics, scores.T, strict=True)])
        found = np.array([model.chance(own) >= LEAST_CHANCE for model, own in zip(self.models, signs, strict=True)])
        # A document on something else scores the mean, which for a large topic would be enough.
        found &= (scores > self.means * (1 + LEAD * (1 - self.means))).T | signs[:, :, 1:].any(axis=2)
        return found | chained(self.above, found)

    def _batches(self, documents: Sequence[Document]) -> Iterator[Members]:
        for start in range(0, len(documents), AT_ONCE):
            progress.report("Filing documents", start, len(documents))
            yield self.marks(Skim(documents[start : start + AT_ONCE]))


def filed(topics: Sequence[Topic], known: Sequence[Document], new: Sequence[Document]) -> tuple[Topic, ...]:
    """Return the topics, which hold `known` documents, with each `new` one added where it belongs."""
    if not (topics and known and new):
        return tuple(topics)
    members = Filer(topics, known).members(new)
    return tuple(
        replace(topic, documents=(*topic.documents, *(new[column].id for column in np.flatnonzero(row).tolist())))
        for topic, row in zip(topics, members, strict=True)
    )


class _Description:
    """Describes any documents as the examples were: by how their meaning departs from those, and by tf-idf."""

    def __init__(self, examples: Space) -> None:
        self.centre, self.columns = examples.meaning.mean(axis=0), examples.columns
        spread = examples.presence().sum(axis=0)
        self.rarity = (spread > 1) * np.log1p(len(examples) / np.maximum(spread, 1))

    def __call__(self, space: Space) -> tuple[NDArray[np.float32], sparse.csr_array]:
        shared = [[self.columns[stem]] if stem in self.columns else [] for stem in space.columns]
        words = (space.counts @ incidence(shared, len(self.columns))).tocsr()
        words.data = (1 + np.log(words.data)) * self.rarity[words.indices]
        lengths = np.sqrt(words.power(2).sum(axis=1))
        return unit(space.meaning - self.centre), sparse.diags_array(1 / np.maximum(lengths, 1e-9)) @ words


def _ridge(
    meaning: NDArray[np.float32], words: sparse.csr_array, members: NDArray[np.float64]
) -> tuple[list[NDArray[np.float64]], NDArray[np.float64], NDArray[np.float64]]:
    """Return the weights of both descriptions, the constants, and each example's scores had it been left out."""
    means = members.mean(axis=0)
    inverse = np.linalg.inv(meaning @ meaning.T + (words @ words.T).toarray() + RIDGE * np.eye(len(members)))
    shares = inverse @ (members - means)
    return [meaning.T @ shares, words.T @ shares], means, members - shares / inverse.diagonal()[:, None]


def _signs(topic: Topic, skim: Reading, scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return each document's score, and whether it mentions or stresses the topic's name and its leading term."""
    terms = [item.get("text") for item in topic.evidence if isinstance(item, dict) and item.get("kind") == "term"]
    name = skim.mentions({*re.split(r" (?:and|und|&) ", topic.name), *topic.aliases})
    term = skim.mentions(map(str, terms[:1]))
    return np.column_stack([scores, name > 0, name > 1, term > 0, term > 1])


def _sample(topics: Sequence[Topic], documents: Sequence[Document]) -> list[Document]:
    def lot(id_: str) -> tuple[int, str]:
        return zlib.crc32(id_.encode(errors="replace")), id_

    wanted = {id_ for topic in topics for id_ in sorted(topic.documents, key=lot)[:EXAMPLES_OF_EACH]}
    ordered = sorted(documents, key=lambda document: lot(document.id))
    return ordered[:MOST_EXAMPLES] + [document for document in ordered[MOST_EXAMPLES:] if document.id in wanted]
