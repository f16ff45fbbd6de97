"""The classifications that ship with the product: OpenAlex's fields, MeSH, IPTC's news subjects and WordNet's nouns.

tables        where they lie, and their form
schemes       the fields of research and the subjects of news, for which documents vote
translations  the names of those in other languages
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from functools import cache
from typing import Any

from conspectus.files import sqlite_uri
from conspectus.knowledge.backbone import tables
from conspectus.knowledge.backbone.schemes import Scheme
from conspectus.knowledge.interface import LOOSE, About, Category, Concept, Entry, Knowledge, Passage, Sense
from conspectus.knowledge.names import closest, name_key, neighbourhoods
from conspectus.text.vectors import embed, unit

ASKED = "SELECT {} FROM json_each(?) AS asked CROSS JOIN {}"
CONCEPTS = ASKED.format("concepts.*", "concepts ON concepts.id = value")
SENSES = ASKED.format(
    "value, names.id, names, named", "names ON names.key = value JOIN concepts ON concepts.id = names.id"
)


class Backbone(Knowledge):
    """Names, links and kinds, in English and without any prose. An OpenAlex topic's keywords name it LOOSEly."""

    about = About("builtin", "thesaurus")

    def concepts(self, ids: Iterable[str]) -> dict[str, Concept]:
        return {row[0]: _concept(*row) for row in _ask(CONCEPTS, json.dumps(list(dict.fromkeys(ids))))}

    def lookup(self, phrases: Mapping[str, str]) -> dict[str, Entry]:
        keys, found = dict(zip(tables.numbered(list(phrases)), phrases, strict=True)), defaultdict(list)
        for number, id_, names, named in _ask(SENSES, json.dumps(list(keys))):
            found[keys[number]].append(Sense(id_, names.partition("|")[0], b"", named))
        return {key: Entry(0, 0, tuple(sorted(own, key=lambda one: -one.named))) for key, own in found.items()}

    def meanings(self, names: Sequence[str]) -> list[list[Concept]]:
        """Return the concepts that each name may stand for, those whose title it is first."""
        keys = [name_key(name, "en") for name in names]
        entries = self.lookup(dict(zip(keys, names, strict=True)))
        ids = {key: [one.concept for one in entry.senses if one.named != LOOSE] for key, entry in entries.items()}
        found = self.concepts(id_ for own in ids.values() for id_ in own)
        return [[found[id_] for id_ in ids.get(key, ())] for key in keys]

    def neighbours(self, ids: Iterable[str]) -> dict[str, bytes]:
        found = self.concepts(ids)
        return dict(zip(found, neighbourhoods([[one.id, *one.broader] for one in found.values()]), strict=True))

    def search(self, terms: Sequence[str], limit: int = 20) -> list[Passage]:
        """Return the fields and news subjects that are nearest to the terms in meaning, as passages with no text."""
        meaning = unit(embed([" ".join(terms).split()]))
        found = [
            Passage(concept.id, concept.name, "", "", float(score))
            for scheme in self.schemes()
            for concept, score in zip(scheme.concepts, scheme.nearness(meaning)[0], strict=True)
        ]
        return sorted(found, key=lambda one: -one.score)[: limit if meaning.any() else 0]

    def passages(self, ids: Iterable[str]) -> dict[str, list[Passage]]:
        return {id_: [Passage(id_, one.name, "", "", 0.0)] for id_, one in self.concepts(ids).items()}

    def categories(self, names: Iterable[str], *, members: bool = True) -> dict[str, Category]:
        """The categories are the fields and news subjects."""
        every, wanted = {one.id: one for scheme in self.schemes()[::-1] for one in scheme.concepts}, set(names)
        return {
            one.name: Category(
                one.name,
                one.id,
                one.uri,
                tuple(every[id_].name for id_ in one.broader),
                tuple(other.name for other in every.values() if one.id in other.broader),
            )
            for one in every.values()
            if one.name in wanted
        }

    def nearest_categories(self, name: str, limit: int = 5) -> list[str]:
        return closest(name, (one.name for scheme in self.schemes() for one in scheme.concepts), limit)

    def close(self) -> None:
        """Nothing stays open: each question has a connection of its own, so that threads and workers share none."""

    @staticmethod
    @cache
    def schemes() -> tuple[Scheme, Scheme]:
        """Return the fields of research, and the subjects of news."""
        return Scheme.load("research", Backbone()), Scheme.load("news", Backbone())


def _concept(id_: str, names: str, broader: str, kind: int) -> Concept:
    (name, *aliases), source = names.split("|"), tables.SOURCES.get(id_[0])
    credit, above = source.credit if source else "", tuple(broader.split())
    return Concept(
        id_, name, tables.address(id_), tuple(aliases), broader=above, kind=tables.KINDS[kind], credit=credit
    )


def _ask(query: str, *parameters: object) -> list[Any]:
    with closing(sqlite3.connect(f"{sqlite_uri(tables.CONCEPTS)}?mode=ro&immutable=1", uri=True)) as database:
        return database.execute(query, parameters).fetchall()
