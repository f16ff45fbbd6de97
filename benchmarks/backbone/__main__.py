import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
from safetensors.numpy import save_file

from benchmarks.backbone import fields, sources
from benchmarks.backbone.kinds import kind_of
from benchmarks.backbone.sources import Record
from benchmarks.backbone.translations import write_translations
from conspectus.knowledge.backbone import tables
from conspectus.knowledge.interface import ALIAS, LOOSE, TITLE
from conspectus.knowledge.names import name_key
from conspectus.text.encoders import DEFAULT, MULTILINGUAL, STATIC, open_encoder
from conspectus.text.languages.frequencies import zipf

KEPT_ALIASES = 3


def in_use(senses: list[Record]) -> list[Record]:
    """Return the senses that have a word which English texts use, and those above them. Most others are Latin."""
    known, kept = {one.id: one for one in senses}, set()
    reached = {one.id for one in senses if any(all(zipf(word, "en") for word in name.split()) for name in one.names)}
    reached |= {one.id for one in senses if one.sort not in ("plant", "animal")}
    while reached:
        kept |= reached
        reached = {id_ for own in reached for id_ in known[own].broader} - kept
    return [one for one in senses if one.id in kept]


def write_concepts(research: list[Record]) -> None:
    topics = [replace(one, broader=[]) for one in sources.openalex() if one.sort == "topic"]
    records = {one.id: one for one in (*sources.mesh(), *sources.iptc(), *in_use(sources.wordnet()), *topics)}
    kinds = {id_: kind_of(one, records) for id_, one in records.items()} | {one.id: "field" for one in research}
    for one in research:
        records[one.id] = replace(one, names=list(dict.fromkeys([*one.names, *records.get(one.id, one).names])))
    concepts, names = [], {}
    for id_, one in sorted(records.items()):
        name, *others = one.names
        aliases = [] if one.sort == "topic" or id_[0] == "m" else others[:KEPT_ALIASES]
        concepts.append(
            (id_, "|".join([name, *aliases]), " ".join(one.broader), tables.KINDS.index(kinds[id_] or None))
        )
        for number in tables.numbered([name_key(other, "en") for other in others]):
            names[number, id_] = LOOSE if one.sort == "topic" else ALIAS
        names[tables.numbered([name_key(name, "en")])[0], id_] = TITLE
    tables.CONCEPTS.unlink(missing_ok=True)
    with closing(sqlite3.connect(tables.CONCEPTS)) as database:
        database.executescript(tables.SCHEMA)
        database.executemany("INSERT INTO concepts VALUES(?, ?, ?, ?)", concepts)
        database.executemany("INSERT INTO names VALUES(?, ?, ?)", [(*key, named) for key, named in names.items()])
        database.commit()
        database.execute("VACUUM")


def write_vectors(research: list[Record]) -> None:
    names = {"encoded": DEFAULT, "words": STATIC, "multilingual": MULTILINGUAL}
    encoders, news, found = {space: open_encoder(name) for space, name in names.items()}, sources.iptc(), {}
    for (name, encoder), (mean, vectors) in zip(
        encoders.items(), fields.vectors(research, list(encoders.values())), strict=True
    ):
        subjects = encoder.encode([one.prose for one in news])
        found |= {f"research.{name}.mean": mean, f"research.{name}": vectors}
        found |= {f"news.{name}.mean": subjects.mean(axis=0), f"news.{name}": subjects - subjects.mean(axis=0)}
    found = {name: rows.astype(np.float16) for name, rows in found.items()}
    for name, records in {"research": research, "news": news}.items():
        found[f"{name}.ids"] = np.frombuffer(" ".join(one.id for one in records).encode(), np.uint8)
    save_file(found, tables.VECTORS)


if __name__ == "__main__":
    write_concepts(fields.fields())
    write_vectors(fields.fields())
    write_translations()
    shutil.copyfile(sources.FOLDER / "WNDB_License.txt", tables.FOLDER / "WNDB_License.txt")
