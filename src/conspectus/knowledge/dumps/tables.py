"""What the SQL tables add to the XML: categories that templates give, hidden categories and disambiguation pages."""

import sqlite3
from collections.abc import Iterator, Mapping

from conspectus.errors import InputError
from conspectus.knowledge.dumps.digest import OTHER, category_row, with_numbers
from conspectus.knowledge.dumps.sql_dump import Table, title
from conspectus.knowledge.dumps.workshop import Workshop
from conspectus.knowledge.packs.schema import execute
from conspectus.knowledge.wiki.titles import is_maintenance

BATCH = 50_000
STAGING = """
CREATE INDEX staging.page_ids ON pages(page_id, n);
CREATE TABLE staging.marks(page_id INTEGER, mark);
CREATE TABLE staging.filed(page_id INTEGER, target);
CREATE TABLE staging.targets(target PRIMARY KEY, name, n INTEGER) WITHOUT ROWID
"""
APPLY_MARKS = f"""
INSERT OR IGNORE INTO hidden SELECT n FROM marks CROSS JOIN pages USING(page_id) WHERE mark = 'hiddencat';
UPDATE pages SET kind = {OTHER} WHERE page_id IN (SELECT page_id FROM marks WHERE mark = 'disambiguation');
DELETE FROM concepts WHERE n IN (SELECT n FROM pages WHERE kind = {OTHER});
DELETE FROM passages WHERE concept IN (SELECT n FROM pages WHERE kind = {OTHER})
"""


def read_tables(shop: Workshop, tables: Mapping[str, Table], language: str) -> None:
    """Add the tables' facts to the staged pages."""
    database = shop.database
    execute(database, STAGING)
    if props := tables.get("page_props"):
        wanted = {b"'hiddencat'", b"'disambiguation'"}
        marks = ((int(page), title(mark)) for page, mark in props.rows("pp_page", "pp_propname") if mark in wanted)
        database.executemany("INSERT INTO marks VALUES(?, ?)", marks)
        execute(database, APPLY_MARKS)
    if "categorylinks" in tables:
        _read_memberships(database, tables)
        _name_categories(shop, language)
        database.execute(
            "INSERT INTO memberships SELECT pages.n, targets.n FROM filed CROSS JOIN pages USING(page_id)"
            " CROSS JOIN targets ON targets.target = filed.target WHERE targets.n NOT NULL"
        )


def _read_memberships(database: sqlite3.Connection, tables: Mapping[str, Table]) -> None:
    links = tables["categorylinks"]
    # For a while the table had both columns, and either might be empty: the number is tried where it can be named.
    by_number = "cl_target_id" in links.columns and "linktarget" in tables
    columns = ["cl_from", *(name for name in ("cl_to", "cl_target_id") if name in links.columns)]
    rows = ((int(row[0]), _target(row[1], row[-1] if by_number else b"")) for row in links.rows(*columns))
    database.executemany("INSERT INTO filed VALUES(?, ?)", rows)
    database.execute(
        "INSERT OR IGNORE INTO targets SELECT target, target, NULL FROM filed WHERE typeof(target) = 'text'"
    )
    if by_number:
        database.executemany("INSERT OR IGNORE INTO targets VALUES(?, ?, NULL)", _categories(tables["linktarget"]))
    rows_, named, placed = database.execute(
        "SELECT count(*), total(target IN (SELECT target FROM targets)), total(page_id IN (SELECT page_id FROM pages))"
        " FROM filed"
    ).fetchone()
    if named < rows_ / 2 or (rows_ and not placed):
        raise InputError(f"Few rows of {links.path} match the other files. Take all files from the dump of one date.")


def _target(name: bytes, number: bytes) -> str | int:
    return int(number) if number.isdigit() and number != b"0" else title(name)


def _categories(targets: Table) -> Iterator[tuple[int, str]]:
    rows = targets.rows("lt_id", "lt_namespace", "lt_title")
    return ((int(id_), title(name)) for id_, namespace, name in rows if namespace == b"14")


def _name_categories(shop: Workshop, language: str) -> None:
    used = shop.database.execute("SELECT target, name FROM targets WHERE target IN (SELECT target FROM filed)")
    while batch := used.fetchmany(BATCH):
        kept = [(target, name) for target, name in batch if name and not is_maintenance(name)]
        rows = with_numbers("category_names", [category_row(name, language) for _, name in kept])
        shop.insert("category_names", rows)
        updates = [(row[0], target) for row, (target, _) in zip(rows, kept, strict=True)]
        shop.database.executemany("UPDATE targets SET n = ? WHERE target = ?", updates)
