"""A pack as knowledge. It opens at once, and reads only what it is asked for."""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from conspectus.errors import InputError
from conspectus.files import PathLike, sqlite_uri
from conspectus.knowledge.interface import About, Category, Concept, Entry, Knowledge, Passage, Sense
from conspectus.knowledge.names import closest, numbers
from conspectus.knowledge.packs import schema
from conspectus.knowledge.wiki import titles
from conspectus.knowledge.wiki.definitions import definition
from conspectus.knowledge.wiki.titles import CATEGORY

MOST_SENSES = 12
MOST_TERMS = 64
SEARCH_WEIGHTS = "4.0, 2.0, 1.0"  # Of title, heading and text.

# Each query is asked about a batch of numbers, which it reads from `asked`, and returns that number first.
CONCEPTS = """SELECT value, n, id, name, uri, topical, (SELECT text FROM passages WHERE concept = n AND heading = '')
    FROM asked LEFT JOIN merged ON category = value CROSS JOIN concepts ON n = ifnull(article, value)"""
BROADER = """SELECT value, id FROM (
      SELECT value, value AS own FROM asked
      UNION ALL SELECT value, category FROM asked CROSS JOIN merged ON article = value
    ) CROSS JOIN parents ON child = own LEFT JOIN merged ON category = parent
    CROSS JOIN concepts ON n = ifnull(article, parent) WHERE n != value"""
ALIASES = "SELECT value, alias FROM asked CROSS JOIN aliases ON concept = value"
SENSES = """SELECT value, linked, seen, id, name, vector, named, links, inlinks, lower FROM asked
    CROSS JOIN phrases ON phrases.key = value CROSS JOIN senses ON senses.key = value
    CROSS JOIN concepts ON n = senses.concept CROSS JOIN neighbours ON neighbours.concept = n"""
NEIGHBOURS = """SELECT value, numbers FROM asked LEFT JOIN merged ON category = value
    CROSS JOIN neighbours ON concept = ifnull(article, value)"""
PASSAGES = "SELECT value, title, heading, text FROM asked CROSS JOIN passages ON concept = value"
PARENTS = "SELECT value, name FROM asked CROSS JOIN parents ON child = value CROSS JOIN concepts ON n = parent"
MEMBERS = """SELECT value, id, name, vector ISNULL FROM asked
    CROSS JOIN parents ON parent = value CROSS JOIN concepts ON n = child"""


class Pack(Knowledge):
    """The knowledge in a pack file. `facts` holds all that the file says of itself."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        self._database = _connect(self.path)
        self.facts = {name: json.loads(value) for name, value in self._query("SELECT name, value FROM about")}
        self.about = About(**{field.name: self.facts[field.name] for field in fields(About)})
        self._wiki = self.about.kind == "wiki"

    def concepts(self, ids: Iterable[str]) -> dict[str, Concept]:
        found = {asked: rows[0] for asked, rows in self._ask(CONCEPTS, ids).items()}
        own = [row[1] for row in found.values()]
        broader, aliases = self._ask(BROADER, own), self._ask(ALIASES, own)
        return {
            asked: Concept(
                id=id_,
                name=titles.name(id_) if self._wiki else name,
                uri=self._address(id_, uri),
                aliases=tuple(alias for (alias,) in aliases.get(id_, ())),
                definition=definition(lead or "", self.about.language),
                broader=tuple(sorted({parent for (parent,) in broader.get(id_, ())})),
                topical=titles.is_topical(id_) if self._wiki else bool(topical),
            )
            for asked, (_, id_, name, uri, topical, lead) in found.items()
        }

    def lookup(self, phrases: Mapping[str, str]) -> dict[str, Entry]:
        entries = {}
        for key, rows in self._ask(SENSES, phrases).items():
            senses = sorted(
                (Sense(*row[2:]) for row in rows), key=lambda s: (-s.links, -s.named, -s.inlinks, s.concept)
            )
            entries[key] = Entry(rows[0][0], rows[0][1], tuple(senses[:MOST_SENSES]))
        return entries

    def neighbours(self, ids: Iterable[str]) -> dict[str, bytes]:
        return {id_: rows[0][0] for id_, rows in self._ask(NEIGHBOURS, ids).items()}

    def search(self, terms: Sequence[str], limit: int = 20) -> list[Passage]:
        phrases = [words for term in terms[:MOST_TERMS] if (words := " ".join(titles.words(term)))]
        best = (
            f"SELECT rowid, -bm25(search, {SEARCH_WEIGHTS}) AS score FROM search(?) ORDER BY score DESC, rowid LIMIT ?"
        )
        query = f"""SELECT id, title, heading, text, score FROM ({best}) AS best
            CROSS JOIN passages ON place = best.rowid CROSS JOIN concepts ON n = concept ORDER BY score DESC, place"""
        return [Passage(*row) for row in self._query(query, _any_of(phrases), limit)] if phrases else []

    def passages(self, ids: Iterable[str]) -> dict[str, list[Passage]]:
        return {id_: [Passage(id_, *row, 0.0) for row in rows] for id_, rows in self._ask(PASSAGES, ids).items()}  # type: ignore[call-arg]

    def categories(self, names: Iterable[str], *, members: bool = True) -> dict[str, Category]:
        ids = self._category_ids(list(names))
        found, parents = self.concepts(ids.values()), self._ask(PARENTS, ids.values())
        below = self._ask(MEMBERS, ids.values()) if members else {}
        return {
            name: Category(
                name=id_.removeprefix(CATEGORY) if self._wiki else found[id_].name,
                concept=found[id_].id,
                uri=self._address(id_, found[id_].uri),
                parents=tuple(sorted(parent for (parent,) in parents.get(id_, ()))),
                children=tuple(sorted(row[1] for row in below.get(id_, ()) if row[2] or not self._wiki)),
                articles=tuple(sorted(row[0] for row in below.get(id_, ()) if self._wiki and not row[2])),
            )
            for name, id_ in ids.items()
            if id_ in found
        }

    def nearest_categories(self, name: str, limit: int = 5) -> list[str]:
        threes = _any_of(dict.fromkeys(name[start : start + 3] for start in range(min(len(name) - 2, MOST_TERMS))))
        rows = self._query("SELECT name FROM category_search(?) ORDER BY rank LIMIT 300", threes) if threes else []
        return closest(name, [found for (found,) in rows], limit)

    def close(self) -> None:
        self._database.close()

    def _address(self, id_: str, uri: str | None) -> str | None:
        return titles.address(self.facts["address"], id_) if self._wiki else uri

    def _category_ids(self, names: list[str]) -> dict[str, str]:
        if self._wiki:
            return {name: CATEGORY + titles.normal(name.removeprefix(CATEGORY)) for name in names}
        query = "SELECT name, id FROM concepts WHERE name IN (SELECT value FROM json_each(?)) ORDER BY id DESC"
        return dict(self._query(query, json.dumps(names)))

    def _ask(self, query: str, texts: Iterable[str]) -> dict[str, list[tuple[Any, ...]]]:
        """Return the rows that a query gives for each id or key, in the order in which those came."""
        texts = list(texts)
        asked = dict(zip(numbers(texts), texts, strict=True))
        found = defaultdict(list)
        for row in self._query(f"WITH asked AS (SELECT value FROM json_each(?)) {query}", json.dumps(sorted(asked))):
            found[row[0]].append(row[1:])
        return {text: found[number] for number, text in asked.items() if number in found}

    def _query(self, query: str, *parameters: object) -> list[Any]:
        try:
            return self._database.execute(query, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            raise _damaged(self.path) from error


def _any_of(phrases: Iterable[str]) -> str:
    return " OR ".join('"{}"'.format(re.sub(r'["\x00]', " ", phrase)) for phrase in phrases)


def _connect(path: Path) -> sqlite3.Connection:
    remedy = "Give wikipedia, the address of a wiki's API, or a pack made by `conspectus knowledge build`."
    try:
        with path.open("rb") as file:
            head = file.read(100)
    except OSError as error:
        raise InputError(f"Cannot open the knowledge {path}: {error.strerror}. {remedy}") from error
    page_size, pages, version, application = (
        int.from_bytes(head[a:b]) for a, b in ((16, 18), (28, 32), (60, 64), (68, 72))
    )
    if not head.startswith(b"SQLite format 3") or application != schema.APPLICATION_ID:
        raise InputError(f"{path} is not a pack. Build one from it: conspectus knowledge build {path} -o NAME.pack")
    if version > schema.FORMAT:
        raise InputError(f"{path} was built by a newer version of Conspectus. Upgrade, or build it again.")
    if path.stat().st_size < page_size * pages:
        raise _damaged(path)
    database = sqlite3.connect(f"{sqlite_uri(path)}?mode=ro&immutable=1", uri=True, check_same_thread=False)
    database.execute("PRAGMA mmap_size = 2000000000")
    return database


def _damaged(path: Path) -> InputError:
    return InputError(f"The pack {path} is cut off or damaged. Copy or build it again.")
