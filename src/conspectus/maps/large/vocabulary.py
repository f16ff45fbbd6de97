"""Keyphrases as the terms that name the groups inside a topic. They need no second analysis of the texts."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from conspectus.labels.phrases import core_stems
from conspectus.labels.terms import Spelling, Term, Terms
from conspectus.maps.large.profiles import Profiles
from conspectus.text.space import content_stems
from conspectus.text.spelling import heading
from conspectus.text.tokens import tokenize

MOST_TERMS = 600
SURE_SHARE = 0.6  # A phrase that is a keyphrase of this share of the documents that mention it makes a good heading.
LONE_WORD = 0.8  # Inside a topic, "Surface codes" says more than "Codes".


class Phrase(NamedTuple):
    """A keyphrase, as the whole collection spells it."""

    key: str
    text: str


def keyphrase_terms(profiles: Profiles, keyphrases: Sequence[Sequence[Phrase]], taken: Collection[str]) -> Terms:
    """Return the keyphrases that documents share, less those that only repeat one of the `taken` names."""
    chosen: defaultdict[Phrase, set[int]] = defaultdict(set)
    for row, own in enumerate(keyphrases):
        for phrase in own:
            chosen[phrase].add(row)
    shared = sorted((one for one in chosen if len(chosen[one]) > 1), key=lambda one: -len(chosen[one]))[:MOST_TERMS]
    counts = profiles.counts([phrase.key for phrase in shared])
    mentions = zip(np.split(counts.indices, counts.indptr[1:]), np.split(counts.data, counts.indptr[1:]), strict=True)
    terms = [
        _term(phrase, profiles.languages[min(chosen[phrase])], chosen[phrase], rows.tolist(), rows[times > 1].tolist())
        for phrase, (rows, times) in zip(shared, mentions, strict=False)
    ]
    repeats = {_stems(tokenize(name)[0], language) for name in taken for language in set(profiles.languages)}
    new = [term for term in terms if term.core and not {term.core, frozenset(term.stems)} & repeats]
    return Terms(new, profiles.space)


def _term(phrase: Phrase, language: str, chosen: set[int], mentioning: list[int], stressing: list[int]) -> Term:
    words, documents = tuple(tokenize(phrase.text)[0]), chosen.union(mentioning)
    stems = tuple(stem for word in words for stem in content_stems(word, language))
    quality = min(1, len(chosen) / (len(documents) + 1) / SURE_SHARE) ** 0.5 * (1 if stems[1:] else LONE_WORD)
    spell = partial(Spelling, heading(phrase.text), phrase.text)
    core = core_stems(words, language, set())
    return Term(phrase.key, words, language, stems, core, documents, chosen.union(stressing), spell, quality)


def _stems(words: Sequence[str], language: str) -> frozenset[str]:
    return frozenset(stem for word in words for stem in content_stems(word, language))
