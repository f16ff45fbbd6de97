"""The map inside a topic, and the maps inside its topics in turn, down to groups that one can read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from conspectus.labels import naming
from conspectus.labels.naming import Name
from conspectus.labels.terms import Terms
from conspectus.maps.describing import central
from conspectus.maps.graph import Members
from conspectus.maps.large.profiles import Profiles, Rows
from conspectus.maps.large.splitting import split
from conspectus.maps.large.vocabulary import Phrase, keyphrase_terms

READABLE = 100  # A topic with more documents has a map inside it.
USUAL_GROUP = 30
MOST_GROUPS = 14
NAMING_SAMPLE = 1_500
DEEPEST = 8  # Enough for any collection, unless its groups refuse to split.


class Branch(NamedTuple):
    """A topic of an inner map. Its documents, and the most central of them, are rows of the whole collection."""

    name: str
    rows: Rows
    central: Rows
    branches: list["Branch"]


@dataclass(frozen=True)
class Part:
    """Some rows of the collection, with their profiles and keyphrases, and the names of the topics around them."""

    rows: Rows
    profiles: Profiles
    keyphrases: list[list[Phrase]]
    around: tuple[str, ...] = ()

    def take(self, places: Rows, *names: str) -> "Part":
        """Return some of the documents, as those of the topic with these names."""
        keyphrases = [self.keyphrases[place] for place in places.tolist()]
        return Part(self.rows[places], self.profiles.take(places), keyphrases, (*self.around, *names))


def branches(part: Part, depth: int = 1) -> list[Branch]:
    """Return the topics inside a part, the largest first. A group whose documents share no keyphrase makes none."""
    groups = split(part.profiles.space, min(max(len(part.rows) // USUAL_GROUP, 2), MOST_GROUPS))
    if len(groups) < 2:
        return []
    contrasts, found = part.profiles.space.contrasts(), []
    for members, name in zip(groups, _names(groups, part), strict=True):
        if name:
            places = np.flatnonzero(members)
            opens = len(places) > READABLE and depth < DEEPEST
            inside = branches(part.take(places, name), depth + 1) if opens else []
            found.append(Branch(name, part.rows[places], part.rows[central(places, contrasts)], inside))
    return found


def _names(groups: Members, part: Part) -> list[str]:
    """Give each group its best name that no group which it fits better has taken."""
    sample = part if len(part.rows) <= NAMING_SAMPLE else part.take(np.arange(NAMING_SAMPLE))
    terms, groups = keyphrase_terms(sample.profiles, sample.keyphrases, part.around), groups[:, :NAMING_SAMPLE]
    ranked = naming.rank_names(groups, terms)
    names, taken = [""] * len(groups), {name.lower() for name in part.around}
    for group in sorted(range(len(groups)), key=lambda group: -ranked[group][0].fit if ranked[group] else 0):
        names[group] = next(
            (one for one in _texts(groups[group], ranked[group], terms) if one.lower() not in taken), ""
        )
        taken.add(names[group].lower())
    return names


def _texts(members: Members, ranked: list[Name], terms: Terms) -> Iterator[str]:
    joined = naming.joined_name(members, ranked, terms) if ranked else None
    return (naming.spelled(name, terms)[0] for name in filter(None, [joined, *ranked]))
