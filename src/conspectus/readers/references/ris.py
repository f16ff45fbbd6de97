"""RIS, as databases and reference managers really write it."""

import re

from conspectus.documents import Document
from conspectus.readers import cleaning
from conspectus.readers.records import File, Record, Records
from conspectus.readers.references import kinds
from conspectus.readers.references.tagged import Syntax, Tags, opens_with, page_range

STRICT = Syntax(re.compile(r"\s*([A-Z][A-Z0-9]{1,4}|[a-z][a-z0-9])[ ]{2,3}-(?!-)"), "TY", "ER")
LOOSE = Syntax(re.compile(r"([A-Z][A-Z0-9])[ \t]{0,3}-(?:\s|\Z)"), "TY", "ER")
TITLES = ("TI", "T1", "CT", "TT")
BOOKS = ("BOOK", "EBOOK", "EDBOOK", "UNPB")
PUBMED_DATABASE = re.compile(r"pubmed|medline|\bnlm\b|cmedm|\bmdc\b", re.I)
CITED = re.compile(r"(?:cited by|times cited[\w ]{0,40}) ?:? *(\d+)", re.I)


def recognises(file: File) -> bool:
    """Tell whether the file is RIS."""
    return opens_with(file, r"[ \t]*(?i:TY)[ \t]{0,3}-.*\n\s*[A-Za-z]\w{1,4}[ \t]{0,3}-")


def read(file: File) -> Records:
    """Yield a record for each reference."""
    syntax = LOOSE if re.search(r"^TY[ \t]?-\s", file.text, re.M) else STRICT
    text = re.sub(r"^ER  - *(?=TY  -)", "", file.text, flags=re.M)  # Files were joined without a line end.
    for tags in syntax.records(file, text):
        if "TY" in tags.values or tags.any(*TITLES, "AB", "N2"):
            yield Record(document(tags), file.line(tags.line), is_reference=True)


def document(tags: Tags) -> Document:
    """Return the document of a record's tags."""
    kind, notes = tags.one("TY").upper(), "\n".join(tags.all("N1"))
    title = tags.one(*TITLES, *(("BT", "T2") if kind in BOOKS else ()), "ST")
    dois = [*tags.all("DO", "DOI", "DI", "L3", "M3"), *re.findall(r"^doi: *(\S+)", notes, re.I | re.M)]
    addresses = [address for line in tags.lines("UR", "L2", "LK") for address in re.split(r"; *(?=http)", line)]
    journal = tags.one("JF", "T2", "JO", "JA", "J2", "J1", "BT")
    return cleaning.reference(
        id=tags.one("ID", "AN"),
        title=title,
        text=_abstract(tags, "AB") or _abstract(tags, "N2"),
        authors=_authors(tags.lines("AU", "A1", *(("ED", "A2", "A3") if kind in BOOKS else ()))),
        year=next(filter(None, map(cleaning.clean_year, tags.all("PY", "Y1", "YR", "DA"))), None),
        doi=next(filter(cleaning.clean_doi, [*dois, *filter(cleaning.DOI_ADDRESS.match, addresses)]), None),
        url=next(iter(addresses), None),
        journal="" if journal == title and kind in BOOKS else journal,
        keywords=[keyword for line in tags.lines("KW") for keyword in line.split(";")],
        type=kinds.OF_RIS.get(kind),
        volume=tags.one("VL"),
        issue=tags.one("IS"),
        pages=page_range(tags.one("SP"), tags.one("EP")),
        publisher=tags.one("PB"),
        language=tags.one("LA"),
        citations=found[1] if (found := CITED.search(notes)) else None,
        pmid=_pmid(tags, notes),
        arxiv=next((note for note in tags.all("N1", "AN") if note.lower().startswith("arxiv:")), None),
    )


def _abstract(tags: Tags, tag: str) -> str:
    parts = dict.fromkeys(map(cleaning.without_notice, tags.all(tag)))
    return "\n\n".join(part for part in parts if not cleaning.is_placeholder(part))


def _authors(lines: list[str]) -> list[str]:
    return lines[0].split(";") if len(lines) == 1 and "&" not in lines[0] else lines


def _pmid(tags: Tags, notes: str) -> str:
    """Return the PubMed id. Each database has its own tag for it, which means something else in the others."""
    database = " ".join(tags.all("DB", "DP")).lower()
    if found := re.search(r"^(?:pubmed|pmid):? *(\d+)", "\n".join([*tags.all("C3", "AN"), notes]), re.I | re.M):
        return found[1]
    if "scopus" in database or "embase" in database:
        return tags.one("PM", "C2" if "scopus" in database else "C5")
    own = ["AN"] if PUBMED_DATABASE.search(database) else []
    return tags.one("PMID", "PM", *own, *(["ID"] if "ovid medline" in database else []))
