"""The fields of a reference: which are facts of the published work, and which a library or a database added.

A tag that has no field of its own is kept under its format's name, as `ris:C1` or `bibtex:groups`.
"""

from functools import lru_cache

from conspectus.readers.tables.names import NAMES, plain

# The further fields, each with the other names of a column that holds it, as `plain` spells them.
FURTHER_NAMES = {
    "subtitle": "",
    "editors": "editor bookeditors",
    "organizations": "",
    "date": "publicationdate",
    "journal_abbreviation": "abbreviatedsourcetitle journalisoabbreviation containertitleshort",
    "short_title": "titleshort",
    "series": "seriestitle bookseriestitle collectiontitle",
    "edition": "",
    "place": "placeofpublication publishercity publisherplace",
    "issn": "",
    "isbn": "isbns",
    "pmcid": "",
    "urls": "",
    "mesh": "meshterms",
    "categories": "woscategories",
    "notes": "note",
    "attachments": "fileattachments",
}
_BY_NAME = {name: field for field, names in FURTHER_NAMES.items() for name in (plain(field), *names.split())}
_ROLES = {name: role for role, names in NAMES.items() for name in names}

PRIVATE = ("notes", "attachments")
COMMON = (
    "journal", "keywords", "citations", "pmid", "arxiv", "type", "volume", "issue", "pages", "publisher", "language",
)  # fmt: skip
# The kept tags that only ever describe the work. Custom fields, labels, addresses and links may hold anything.
PUBLISHED_TAGS = {
    "ris": "tags TY T2 BT JF JO JA J1 TT A2 A3 A4 ED ET M3 NV OP SE SN SV",
    "bibtex": "entry title author editor translator journal journaltitle booktitle school institution organization "
    "month chapter type eprint eprinttype archiveprefix primaryclass",
}
PUBLISHED = frozenset(
    {*COMMON, *FURTHER_NAMES, *(f"{format_}:{tag}" for format_, tags in PUBLISHED_TAGS.items() for tag in tags.split())}
).difference(PRIVATE)
# These only keep the way in which their format spelled a fact, and mean nothing in another.
SPELLINGS = frozenset(
    {"ris:tags", "ris:TY"}
    | {
        f"bibtex:{name}"
        for name in ("entry", "title", "author", "editor", "journal", "journaltitle", "note", "file", "document_type")
    }
)
FORMATS = ("ris", "bibtex", "endnote", "refworks", "ovid", "cochrane", "medline", "wos", "csl")


def is_kept_tag(name: str) -> bool:
    """Tell whether a field is a tag of some format."""
    return name.partition(":")[0] in FORMATS and ":" in name


def describes_the_work(name: str) -> bool:
    """Tell whether a field or column holds a fact of the work, and not what a person or a database added."""
    return field_named(name) in PUBLISHED or bool(repeated_fact(name))


@lru_cache(maxsize=4096)
def field_named(name: str) -> str:
    """Return the field that a column holds, such as `attachments` for "File Attachments", or else its own name."""
    return name if is_kept_tag(name) else _BY_NAME.get(plain(name), name)


@lru_cache(maxsize=4096)
def repeated_fact(name: str) -> str:
    """Return the fact that was read from a column of this name, such as `journal` for "Source title", if any."""
    role = "" if name in COMMON or is_kept_tag(name) or field_named(name) in FURTHER_NAMES else _ROLES.get(plain(name))
    return "pages" if role in ("first_page", "last_page") else role or ""
