"""What sort of thing a name stands for: a field, a method, a substance, and so on."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import softmax

from conspectus.knowledge import Concept
from conspectus.knowledge.backbone.tables import KINDS, MESH, WORDNET
from conspectus.labels.facts import Facts
from conspectus.labels.terms import Term
from conspectus.learning.storage import load_model
from conspectus.text.languages.frequencies import zipf
from conspectus.text.vectors import Vectors

KIND = "kinds"
SURE = 0.5
NO_HEADING = len(KINDS)  # A verb, a fragment, a quantity or a vague word.
ENDINGS = ("s", "ing", "ion", "ics", "ogy", "ine", "ia", "is", "er", "ers")
HINT_WORTH = 0.4  # Beside vectors of length 1.


def kinds_of(facts: Facts, terms: Sequence[Term]) -> list[str | None]:
    """Return the kind of each name, which is that of its term's concept if it has one, or None where it is unsure."""
    return [
        (term.concept and term.concept.kind) or term.kind or kind for term, kind in zip(terms, told(facts), strict=True)
    ]


def told(facts: Facts) -> list[str | None]:
    """Return the kinds that can be told from the names alone."""
    found = chances(facts)[:, :NO_HEADING]
    return [KINDS[row.argmax()] if row.max() >= SURE and facts.is_understood else None for row in found]


def chances(facts: Facts) -> Vectors:
    """Return for each name the chance of no kind, of each of the nine, and that it is NO_HEADING at all."""
    weights = _weights()["words" if facts.encoded is None else "encoded"]
    return np.asarray(softmax(features(facts) @ weights[:-1] + weights[-1], axis=1), np.float32)


def features(facts: Facts) -> Vectors:
    """Return the kinds that the backbone gives each name and its head, their spelling, and their vectors."""
    spelling = [
        [*map(head.endswith, ENDINGS), not head.islower() and len(own) > 1, head.isupper(), zipf(head, "en") / 4]
        for own, head in zip(facts.words, facts.heads, strict=True)
    ]
    hints = np.hstack([_shares(facts.senses), _shares(facts.head_senses), spelling]) * HINT_WORTH
    encoded = [] if facts.encoded is None else [facts.encoded]
    return np.hstack([hints, facts.vectors, facts.head_vectors, *encoded], dtype=np.float32)


def _shares(senses: list[list[Concept]]) -> Vectors:
    """Return the share of each kind among a name's senses in MeSH, in WordNet, and elsewhere."""
    counts = np.zeros((len(senses), 3, len(KINDS)), np.float32)
    for row, own in zip(counts, senses, strict=True):
        for sense in own:
            row[(MESH + WORDNET).find(sense.id[0]), KINDS.index(sense.kind)] += 1
    return np.asarray(counts / np.maximum(counts.sum(axis=2, keepdims=True), 1)).reshape(len(senses), -1)


@cache
def _weights() -> dict[str, Vectors]:
    return load_model(None, KIND, lambda data: {name: np.array(data[name], "f") for name in ("words", "encoded")})
