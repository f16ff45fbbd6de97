"""The kinds of publication, by their names in each format."""

import re
from functools import lru_cache

# Our name, the RIS type and the BibTeX entry type. Where rows share a value, the first one wins.
KINDS = [
    ("Journal article", "JOUR", "article"),
    ("Journal article", "EJOUR", "article"),
    ("Conference paper", "CPAPER", "inproceedings"),
    ("Conference paper", "CONF", "conference"),
    ("Book", "BOOK", "book"),
    ("Book", "EDBOOK", "collection"),
    ("Book", "EBOOK", "proceedings"),
    ("Book chapter", "CHAP", "incollection"),
    ("Book chapter", "ECHAP", "inbook"),
    ("Book chapter", "CHAP", "book_section"),
    ("Thesis", "THES", "phdthesis"),
    ("Thesis", "THES", "mastersthesis"),
    ("Thesis", "THES", "thesis"),
    ("Report", "RPRT", "techreport"),
    ("Report", "RPRT", "report"),
    ("Unpublished", "UNPB", "unpublished"),
    ("Web page", "ELEC", "online"),
    ("Patent", "PAT", "patent"),
    ("Dataset", "DATA", "dataset"),
    ("Software", "COMP", "software"),
    ("Newspaper article", "NEWS", "article"),
    ("Magazine article", "MGZN", "article"),
    ("Encyclopedia article", "ENCYC", "incollection"),
    # Zotero reads UNPB and GEN as journal articles, and has no RIS type for a preprint.
    ("Preprint", "MANSCPT", "unpublished"),
]
OF_RIS = {ris: name for name, ris, _ in reversed(KINDS)} | {"MANSCPT": "Unpublished"}
OF_BIBTEX = {bibtex: name for name, _, bibtex in reversed(KINDS)}

# What stands in any database's name for a kind, and our name. "Book section" must be found before "book".
CUES = {
    r"preprint|posted.content": "Preprint",
    r"^proceedings(.series)?$": "Book",
    r"conference|proceeding": "Conference paper",
    r"chapter|section|book.(part|track)": "Book chapter",
    r"encyclop|reference.entry": "Encyclopedia article",
    r"newspaper": "Newspaper article",
    r"magazine": "Magazine article",
    r"review|article|case report": "Journal article",
    r"book|monograph": "Book",
    r"thesis|dissertation": "Thesis",
    r"report|^standard$": "Report",
    r"unpublished|manuscript": "Unpublished",
    r"web|blog": "Web page",
    r"patent": "Patent",
    r"data.?set|database": "Dataset",
    r"software|computer.?program": "Software",
}


@lru_cache(maxsize=1024)
def export_types(name: str, *, has_journal: bool) -> tuple[str, str]:
    """Return the RIS and the BibTeX type for any database's name of a kind."""
    found = (ours for cue, ours in CUES.items() if re.search(cue, name.lower()))
    ours = next(found, "Journal article" if has_journal else "")
    return next(((ris, bibtex) for kind, ris, bibtex in KINDS if kind == ours), ("GEN", "misc"))
