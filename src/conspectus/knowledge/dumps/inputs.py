"""Sorting the files that a user gives into pages and tables, and naming what is missing before any work starts."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from conspectus.errors import InputError
from conspectus.knowledge.dumps.sql_dump import Table, read_table
from conspectus.knowledge.dumps.xml_dump import Site, read_site
from conspectus.knowledge.unpacking import opening

logger = logging.getLogger(__name__)

# What a pack lacks without each table.
USED_TABLES = {
    "categorylinks": "the categories that templates add are missing, so fewer concepts have broader ones",
    "linktarget": "the categories that categorylinks gives only by number are missing",
    "page_props": "hidden categories and disambiguation pages are guessed, so some pass for concepts",
}
EXPORT = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<mediawiki\b")
INDEX_OR_CHECKSUMS = re.compile(rb"\d+:\d+:.|[0-9a-f]{32,64} [ *]\S")


@dataclass(frozen=True)
class Dump:
    """The files of one wiki."""

    site: Site
    exports: list[Path]
    tables: dict[str, Table]

    @property
    def paths(self) -> list[Path]:
        """All the files that the build reads."""
        return self.exports + [table.path for table in self.tables.values()]


def is_dump(path: Path) -> bool:
    """Tell whether a file is one of those that make up a wiki's dump."""
    return bool(EXPORT.match(head := opening(path)) or INDEX_OR_CHECKSUMS.match(head) or read_table(path))


def sort_files(paths: Sequence[Path]) -> Dump:
    """Return the dump that the files make."""
    exports = [path for path in paths if EXPORT.match(opening(path))]
    tables = [table for path in paths if path not in exports and (table := read_table(path))]
    used = {table.name: table for table in tables if table.name in USED_TABLES}
    _check_complete(paths, exports, used)
    sites = [read_site(path) for path in exports]
    wikis = sorted({site.database for site in sites} | {table.database for table in used.values()})
    if len(wikis := [name for name in wikis if name]) > 1:
        raise InputError(f"These files are of different wikis: {', '.join(wikis)}. Build a pack of each.")
    dump = Dump(sites[0], exports, used)
    if unused := [path.name for path in paths if path not in dump.paths]:
        logger.info("Not needed, as the XML holds the pages, redirects and links: %s.", ", ".join(unused))
    _warn_of_missing(used)
    return dump


def _warn_of_missing(tables: dict[str, Table]) -> None:
    missing = {name: f"{name}.sql" for name in USED_TABLES if name not in tables}
    if "categorylinks" in missing and "linktarget" in missing:
        missing["categorylinks"] += f" and {missing.pop('linktarget')}"
    elif "categorylinks" in tables and "cl_target_id" not in tables["categorylinks"].columns:
        missing.pop("linktarget", None)
    if missing:
        costs = " ".join(f"Without {files}, {USED_TABLES[name]}." for name, files in missing.items())
        logger.warning("%s For a better pack, add these tables from the dump of the same date.", costs)


def _check_complete(paths: Sequence[Path], exports: list[Path], tables: dict[str, Table]) -> None:
    missing = [] if exports else ["the pages, in WIKI-DATE-pages-articles.xml.bz2 or another XML export"]
    if (links := tables.get("categorylinks")) and "cl_to" not in links.columns and "linktarget" not in tables:
        missing.append(f"WIKI-DATE-linktarget.sql.gz of the same date, which names the categories of {links.path.name}")
    if missing:
        raise InputError(
            f"Cannot build from {', '.join(path.name for path in paths)}. Missing: {'; and '.join(missing)}."
        )
