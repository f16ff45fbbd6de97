"""For which fields of research, or subjects of news, some documents vote."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conspectus.knowledge import Concept
from conspectus.knowledge.backbone import Backbone
from conspectus.knowledge.backbone.schemes import Scheme
from conspectus.knowledge.backbone.tables import IPTC
from conspectus.knowledge.backbone.translations import parts_of
from conspectus.text import languages
from conspectus.text.encoders import Encoder
from conspectus.text.encoders.static import StaticEncoder
from conspectus.text.vectors import Vectors, unit

# The fields of research apply from this mean cosine with their centre. Abstracts have 0.25 to 0.45, their titles
# 0.15 to 0.25, and other texts about 0.1 or less.
RESEARCH = 0.135
# The subjects of news apply from this with the nearest of them. News has 0.4, and customers' questions 0.3.
NEWS = 0.35
# By the multilingual encoder, abstracts are 0.1 nearer to the centre of research than to that of news, and other texts
# no nearer. Two articles of news have a cosine of 0.06 to 0.22, and two customers' questions of 0.3 or more. Texts
# that are so alike get subjects of news only if they lie very near them.
CLEARLY, ALIKE, VERY_NEAR = 0.04, 0.26, 0.45
NEIGHBOURS, PULL = 8, 1.5
AS_MEANT = 0.9
MEDICAL = frozenset({"medicine", "nursing", "dentistry", "psychology", "biology", "veterinary"})


class Votes(NamedTuple):
    """The concepts of the scheme that suits some documents, if any does, and which documents vote for each."""

    concepts: list[Concept]
    marks: NDArray[np.bool_]
    codes: Sequence[str] = ()  # The languages of the voters, if the multilingual encoder heard them.

    @classmethod
    def of(cls, words: Vectors, codes: Sequence[str], encoded: Vectors | None = None) -> "Votes":
        """Return the votes of the English ones among some documents. `encoded` is by a familiar encoder."""
        english = np.array([languages.get(code).has_models for code in codes])
        if not english.any() or not (scheme := _suiting(words[english])):
            return cls([], np.zeros((0, len(words)), bool))
        marks = scheme.votes(scheme.nearness(words, encoded)) & english
        return cls(_narrowed_all(scheme, marks, words, StaticEncoder()), marks)

    @classmethod
    def by(cls, encoder: Encoder | None, words: Vectors, encoded: Vectors | None, codes: Sequence[str]) -> "Votes":
        """Return the votes of all documents that an encoder knows."""
        if not encoder or encoded is None or not encoder.is_multilingual:
            return cls.of(words, codes, encoded if encoder and encoder.is_familiar else None)
        if not (scheme := _suiting_across(encoded)):
            return cls([], np.zeros((0, len(words)), bool))
        marks = scheme.votes(scheme.nearness_across(_drawn(encoded)))
        return cls(_narrowed_all(scheme, marks, encoded, encoder), marks, sorted(set(codes)))

    @property
    def medical(self) -> NDArray[np.bool_]:
        """Mark the documents of medicine and the life sciences."""
        return np.asarray(
            self.marks[[one.kind == "field" and one.name in MEDICAL for one in self.concepts]].any(axis=0)
        )


def _drawn(encoded: Vectors) -> Vectors:
    """Return each document drawn towards its nearest others: by itself, a short text often votes astray."""
    contrasts, count = unit(encoded - encoded.mean(axis=0)), min(NEIGHBOURS, len(encoded) // 6 + 1)
    nearest = np.argpartition(-contrasts @ contrasts.T, count - 1, axis=1)[:, :count]
    return unit(encoded + PULL * encoded[nearest].mean(axis=1))


def _suiting(words: Vectors) -> Scheme | None:
    research, news = Backbone.schemes()
    scholarly, newsy = ((words @ unit(scheme.words[0])).mean() for scheme in (research, news))
    if scholarly >= max(RESEARCH, newsy):
        return research
    return news if news.nearness(words).max(axis=1).mean() >= NEWS else None


def _suiting_across(encoded: Vectors) -> Scheme | None:
    research, news = Backbone.schemes()
    scholarly, newsy = ((encoded @ unit(scheme.encoded[0])).mean() for scheme in (research, news))
    if scholarly >= max(newsy, 0) + CLEARLY:
        return research
    count = len(encoded)
    likeness = ((encoded.sum(axis=0) ** 2).sum() - count) / max(count * (count - 1), 1)
    is_news = likeness <= ALIKE or news.nearness_across(encoded).max(axis=1).mean() >= VERY_NEAR
    return news if is_news and newsy >= CLEARLY else None


def _narrowed_all(scheme: Scheme, marks: NDArray[np.bool_], vectors: Vectors, encoder: Encoder) -> list[Concept]:
    return [_narrowed(one, vectors[own], encoder) for one, own in zip(scheme.concepts, marks, strict=True)]


def _narrowed(concept: Concept, voters: Vectors, encoder: Encoder) -> Concept:
    """Return "economy, business and finance" under the part of its name that its voters mean, or the best two."""
    if concept.broader or concept.id[0] != IPTC or len(parts := parts_of(concept.name)) == 1 or not len(voters):
        return concept
    cosines = encoder.encode(parts) @ voters.mean(axis=0)
    best = [row for row in np.argsort(-cosines)[:2] if cosines[row] >= AS_MEANT * cosines.max()]
    return replace(concept, name=" and ".join(parts[row] for row in sorted(best)) or concept.name)
