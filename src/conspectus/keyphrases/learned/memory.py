"""What a trained model remembers of its documents: their keyphrases, and how often a phrase was passed over."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from conspectus.keyphrases.candidates.batch import Columns
from conspectus.keyphrases.learned.neighbours import Neighbours, Profile
from conspectus.keyphrases.vocabulary.index import Index
from conspectus.text.variants import coarse

MOST_NEIGHBOURS = 3000  # The regression's cost grows with their cube.
PRIOR_RATE = 0.05


class Record(NamedTuple):
    """One training document: its keyphrases by key, and the keys of the phrases and the terms that its text has."""

    keyphrases: dict[str, str]
    mentioned: frozenset[str]
    matched: frozenset[str]
    profile: Profile

    def coarsened(self) -> "Record":
        """Return it with the keys that a model's file holds."""
        mentioned, matched = (frozenset(map(coarse, keys)) for keys in (self.mentioned, self.matched))
        return Record({coarse(key): text for key, text in self.keyphrases.items()}, mentioned, matched, self.profile)


@dataclass(frozen=True)
class Memory:
    """Counts of training documents, by key. The shipped model's memory is empty.

    `counts` tells how many documents were given a phrase, how many mention it and how many do both, and then the same
    two numbers for a match by stems. `examples` holds the profile and the keys of some of the documents.
    """

    documents: int = 0
    names: dict[str, str] = field(default_factory=dict)
    counts: dict[str, list[int]] = field(default_factory=dict)
    examples: list[tuple[Profile, list[str]]] = field(default_factory=list)

    @classmethod
    def of(cls, records: Sequence[Record]) -> "Memory":
        """Return the memory of some documents."""
        tallies, names = [Counter[str]() for _ in range(5)], dict[str, str]()
        records = [record.coarsened() for record in records]
        for given, mentioned, matched, _ in records:
            names.update(given)
            parts = (given.keys(), mentioned, given.keys() & mentioned, matched, given.keys() & matched)
            for tally, keys in zip(tallies, parts, strict=True):
                tally.update(keys)
        # Matches are known only for keyphrases, so one that these documents lack would give away another's answer.
        counts = {key: [0, count, 0, 0, 0] for key, count in sorted(tallies[1].items()) if count > 1}
        counts |= {key: [tally[key] for tally in tallies] for key in names}
        kept = records[:: 1 + len(records) // MOST_NEIGHBOURS]
        return cls(len(records), names, counts, [(record.profile, list(record.keyphrases)) for record in kept])

    def describe(self, keys: Sequence[str]) -> Columns:
        """Return features by name, with a value for each key."""
        unknown, keys = [0] * 5, list(map(coarse, keys))
        given, mentioned, mention_hits, matched, match_hits = (
            np.array([self.counts.get(key, unknown) for key in keys], np.float32).reshape(-1, 5).T
        )
        return {
            "given_share": given / self.documents,
            "mentioned_share": mentioned / self.documents,
            "matched_share": matched / self.documents,
            "keyphraseness": (mention_hits + PRIOR_RATE) / (mentioned + 1),
            "match_keyphraseness": (match_hits + PRIOR_RATE) / (matched + 1),
        }

    def neighbours(self, index: Index) -> Neighbours:
        """Return the examples, with their keyphrases as terms of an index that has them."""
        number = {key: index.numbers.get(index.key(name)) for key, name in self.names.items()}
        terms = [sorted({term for key in keys if (term := number[key]) is not None}) for _, keys in self.examples]
        return Neighbours([profile for profile, _ in self.examples], terms, len(index.terms))
