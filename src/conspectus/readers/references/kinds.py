"""The kinds of publication, by their names in each format."""

# Our name, the RIS type and the BibTeX entry type. Where rows share a value, the first one wins.
KINDS = [
    ("Journal article", "JOUR", "article"),
    ("Conference paper", "CPAPER", "inproceedings"),
    ("Conference paper", "CONF", "conference"),
    ("Book", "BOOK", "book"),
    ("Book", "EDBOOK", "collection"),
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
]
OF_RIS = {ris: name for name, ris, _ in KINDS}
OF_BIBTEX = {bibtex: name for name, _, bibtex in KINDS}

# A word in any database's name for a kind, and our name. "Book section" must be found before "book".
CUES = {
    "conference": "Conference paper", "proceeding": "Conference paper", "chapter": "Book chapter",
    "section": "Book chapter", "review": "Journal article", "article": "Journal article", "book": "Book",
    "thesis": "Thesis", "dissertation": "Thesis", "case report": "Journal article", "report": "Report",
    "unpublished": "Unpublished", "web": "Web page", "patent": "Patent", "dataset": "Dataset",
}  # fmt: skip


def export_types(name: str, *, has_journal: bool) -> tuple[str, str]:
    """Return the RIS and the BibTeX type for any database's name of a kind."""
    ours = next((ours for cue, ours in CUES.items() if cue in name.lower()), "Journal article" if has_journal else "")
    return next(((ris, bibtex) for kind, ris, bibtex in KINDS if kind == ours), ("GEN", "misc"))
