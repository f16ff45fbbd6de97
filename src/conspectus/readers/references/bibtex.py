"""BibTeX and BibLaTeX."""

import re

from conspectus.documents import Document
from conspectus.readers import cleaning
from conspectus.readers.records import File, Record, Records
from conspectus.readers.references import kinds, latex, ris
from conspectus.readers.references.bibtex_syntax import OPENING, Entry, entries
from conspectus.report import Skip

PREAMBLE_WORDS = 30  # With more prose before its one or two entries, a file is a text that says how to cite it.
INHERITED = ("year", "date", "publisher", "booktitle", "editor", "volume")
NAME_MARK = re.compile(r"\\.|[{}]|(?<=\s)(?:and|AND)(?=\s)")


def recognises(file: File) -> bool:
    """Tell whether the file is BibTeX."""
    text = re.sub(r"^[ \t]*%.*", "", file.head, flags=re.M)
    openings = list(OPENING.finditer(text))
    if not openings or "```" in (before := text[: openings[0].start()]):
        return file.suffix == ".bib" and bool(OPENING.search(file.text))
    return file.suffix == ".bib" or ("=" in text and (len(before.split()) <= PREAMBLE_WORDS or len(openings) > 2))


def read(file: File) -> Records:
    """Yield a record for each entry."""
    found = list(entries(file.text))
    by_key = {entry.key.lower(): entry.fields for entry in found if entry.key}
    for entry in found:
        if entry.fault:
            yield Skip(file.line(entry.line), entry.fault)
            continue
        parent = by_key.get(entry.fields.get("crossref", "").lower(), {})
        inherited = {"booktitle": parent.get("title", "")} | {key: parent[key] for key in INHERITED if key in parent}
        yield Record(_document(entry, inherited | entry.fields), file.line(entry.line), is_reference=True)


def _document(entry: Entry, fields: dict[str, str]) -> Document:
    def raw(*names: str) -> str:
        return next((fields[name].strip() for name in names if fields.get(name, "").strip("{} \n")), "")

    def field(*names: str) -> str:
        return " ".join(latex.plain(raw(*names)).split())

    archive, note = field("archiveprefix", "eprinttype").lower(), field("note")
    address = raw("url") or "".join(re.findall(r"https?://[^\s{}]+", raw("howpublished"))[:1])
    return cleaning.reference(
        id=entry.key,
        title=field("title") or (field("booktitle") if entry.kind in ("book", "proceedings") else ""),
        text=latex.plain(raw("abstract", "abstractnote")),
        authors=_names(raw("author", "authors", "editor")),
        year=cleaning.clean_year(field("year")) or field("date", "earlyaccessdate"),
        doi=_verbatim(raw("doi")),
        url=_verbatim(address),
        subtitle=field("subtitle"),
        journal=field("journal", "journaltitle", "booktitle"),
        keywords=_keywords(field("author_keywords", "keywords", "keyword", "keywords-plus"), raw("keywords")),
        type=field("document_type") or kinds.OF_BIBTEX.get(entry.kind),
        volume=field("volume"),
        issue=field("number", "issue"),
        pages=re.sub(r" ?[-–]+ ?", "-", field("pages")),
        publisher=field("publisher", "school", "institution"),
        language=field("language", "langid"),
        citations=field("times-cited") or (found[1] if (found := ris.CITED.search(note)) else None),
        pmid=field("pmid", "pubmed_id", "pubmed-id") or (field("eprint") if archive == "pubmed" else ""),
        arxiv=field("arxivid", "arxiv") or (field("eprint") if archive in ("arxiv", "") else ""),
    )


def _verbatim(value: str) -> str:
    return re.sub(r"\\url|\\(?=[_%&#~$])|[{}]|\n\s*", "", value)


def _keywords(keywords: str, raw: str) -> list[str]:
    """Return the terms; a brace keeps a term with a comma together."""
    if ";" in keywords or not re.search(r"(?:^|,)\s*\{[^,]*,[^{]*\}", raw):
        return cleaning.split_keywords(keywords)
    return list(map(latex.plain, _split(raw, re.compile(r"\\.|[{},]"))))


def _names(people: str) -> list[str]:
    names = _split(people, NAME_MARK)
    if len(names) == 1 and not people.startswith("{") and (people.count(",") > 2 or ";" in people):
        # Older Scopus parts names by commas, and follows each with the letters of its affiliations.
        return cleaning.split_authors(" ".join(re.sub(r"(?<=\.)[a-z](?: +[a-z])*\b", "", latex.plain(people)).split()))
    return [latex.plain(name) for name in names if name.strip() != "others"]


def _split(text: str, marks: re.Pattern[str]) -> list[str]:
    """Return the parts between those marks that are neither braces nor escapes, and stand in no braces."""
    parts, start, depth = [], 0, 0
    for mark in marks.finditer(text):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth == 0 and mark[0][0] not in "\\{}":
            parts.append(text[start : mark.start()])
            start = mark.end()
    return [*parts, text[start:]]
