"""A pack from a list of concepts, such as a thesaurus or an ontology."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing

from conspectus import files
from conspectus.errors import InputError
from conspectus.files import PathLike
from conspectus.knowledge import glosses
from conspectus.knowledge.interface import ALIAS, LOOSE, TITLE, About, Concept
from conspectus.knowledge.names import name_key, neighbourhoods, numbers
from conspectus.knowledge.packs import schema
from conspectus.knowledge.wiki import titles


def write_pack(
    path: PathLike,
    concepts: Iterable[Concept],
    *,
    name: str,
    language: str = "en",
    credit: str = "",
    related: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """Write a pack of the concepts. `broader` and `related` ids that are not among them are ignored."""
    known = {concept.id: concept for concept in concepts}
    if not known:
        raise InputError(f"Cannot write {path}: a pack needs at least one concept.")
    with closing(sqlite3.connect(":memory:")) as database:
        schema.execute(database, schema.TABLES)
        for table, rows in _rows(known, language, related or {}).items():
            for row in rows:
                database.execute(f"INSERT OR IGNORE INTO {table} VALUES({','.join('?' * len(row))})", row)
        database.execute("INSERT INTO phrases SELECT DISTINCT key, 0, 0 FROM senses")
        schema.finish(database, About(name, "thesaurus", language, credit))
        database.commit()
        files.write(path, database.serialize())


def _rows(
    known: Mapping[str, Concept], language: str, related: Mapping[str, Sequence[str]]
) -> dict[str, Iterable[Sequence[object]]]:
    n = dict(zip(known, numbers(list(known)), strict=True))
    concepts = list(known.values())
    above = {c.id: [id_ for id_ in c.broader if id_ in known and id_ != c.id] for c in concepts}
    vectors = glosses.packed(
        [
            glosses.gloss(c.name, f"{' '.join(c.aliases)} {c.definition}", [known[b].name for b in above[c.id]])
            for c in concepts
        ]
    )
    near = [[id_, *above[id_], *(top for b in above[id_] for top in above[b]), *related.get(id_, ())] for id_ in known]
    names = [(key, c.id, named) for c in concepts for phrase, named in _names(c) if (key := name_key(phrase, language))]
    keys = numbers([key for key, _, _ in names])
    return {
        "concepts": [(n[c.id], c.id, c.name, v, c.uri, c.topical) for c, v in zip(concepts, vectors, strict=True)],
        "parents": [(n[id_], n[parent]) for id_ in known for parent in above[id_]],
        "aliases": [(n[c.id], place, alias) for c in concepts for place, alias in enumerate(c.aliases)],
        "senses": [(key, n[id_], 0, named) for key, (_, id_, named) in zip(keys, names, strict=True)],
        "neighbours": [(n[id_], 0, 0, packed) for id_, packed in zip(known, neighbourhoods(near), strict=True)],
        "passages": [(None, n[c.id], c.name, "", c.definition) for c in concepts],
    }


def _names(concept: Concept) -> list[tuple[str, int]]:
    """Return the phrases that may mean a concept, the surest first."""
    labels = [(concept.name, TITLE), *((alias, ALIAS) for alias in concept.aliases)]
    return labels + [(titles.name(label), LOOSE) for label, _ in labels]
