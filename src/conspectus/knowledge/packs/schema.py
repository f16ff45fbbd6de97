"""The tables of a pack. Concepts and phrases are filed under the `names.numbers` of their ids and keys."""

import json
import sqlite3
from dataclasses import asdict
from typing import Any

from conspectus.knowledge.interface import About
from conspectus.text import languages
from conspectus.version import __version__

APPLICATION_ID = int.from_bytes(b"Cspk")
FORMAT = 1

TABLES = """
CREATE TABLE about(name TEXT PRIMARY KEY, value TEXT NOT NULL);
-- On a wiki, a category is the row without a vector. In a thesaurus, every concept serves as a category.
CREATE TABLE concepts(n INTEGER NOT NULL UNIQUE, id TEXT NOT NULL, name TEXT NOT NULL, vector BLOB,
                      uri TEXT, topical INTEGER);
CREATE TABLE parents(child INTEGER, parent INTEGER, PRIMARY KEY(child, parent)) WITHOUT ROWID;
CREATE TABLE merged(category INTEGER PRIMARY KEY, article INTEGER NOT NULL);
CREATE TABLE aliases(concept INTEGER, place INTEGER, alias TEXT, PRIMARY KEY(concept, place)) WITHOUT ROWID;
CREATE TABLE phrases(key INTEGER PRIMARY KEY, linked INTEGER NOT NULL, seen INTEGER NOT NULL);
CREATE TABLE senses(key INTEGER, concept INTEGER, links INTEGER, named INTEGER,
                    PRIMARY KEY(key, concept)) WITHOUT ROWID;
CREATE TABLE neighbours(concept INTEGER PRIMARY KEY, inlinks INTEGER, lower INTEGER, numbers BLOB);
CREATE TABLE passages(place INTEGER PRIMARY KEY, concept INTEGER, title TEXT, heading TEXT, text TEXT);
"""
INDEXES = """
CREATE INDEX children ON parents(parent, child);
CREATE INDEX merged_into ON merged(article);
CREATE INDEX passages_of ON passages(concept);
CREATE VIRTUAL TABLE search USING fts5(title, heading, text, content=passages, content_rowid=place, tokenize='{words}');
INSERT INTO search(search, rank) VALUES('hashsize', 64000000);
INSERT INTO search(search) VALUES('rebuild');
CREATE VIRTUAL TABLE category_search USING fts5(name, n UNINDEXED, tokenize=trigram);
INSERT INTO category_search SELECT name, n FROM concepts WHERE {is_category};
"""
COUNTED = {
    "concepts": "concepts WHERE vector IS NOT NULL",
    "categories": "concepts WHERE vector IS NULL",
    "aliases": "aliases",
    "phrases": "phrases",
    "passages": "passages",
}


def execute(database: sqlite3.Connection, script: str) -> None:
    """Run statements within the caller's transaction, which `executescript` would end."""
    for statement in script.split(";\n"):
        database.execute(statement)


def finish(database: sqlite3.Connection, about: About, **facts: Any) -> None:
    """Index the filled tables, and mark the file as a pack."""
    words = "porter unicode61" if languages.get(about.language).has_models else "unicode61"
    execute(database, INDEXES.format(words=words, is_category="vector IS NULL" if about.kind == "wiki" else "1"))
    counts = {name: database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0] for name, rows in COUNTED.items()}
    facts = asdict(about) | facts | {"counts": counts, "conspectus": __version__}
    database.executemany("INSERT INTO about VALUES(?, ?)", [(name, json.dumps(value)) for name, value in facts.items()])
    execute(database, f"PRAGMA main.application_id = {APPLICATION_ID};\nPRAGMA main.user_version = {FORMAT}")
