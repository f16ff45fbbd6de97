"""BibTeX in UTF-8. A map's topics are keywords, which reference managers show as tags."""

import re
from collections import Counter
from collections.abc import Iterable
from urllib.parse import quote

from conspectus.documents import Document
from conspectus.export import references
from conspectus.export.references import field, one_line
from conspectus.topics import MapData

# Braces go by name, because BibTeX counts even the escaped ones.
ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_"}
    | {"\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)
LIGATURE = re.compile(r"([-`'])(?=\1)|@(?=\w*\s*[{(])")
FIELDS = {"subtitle": "subtitle", "volume": "volume", "number": "issue", "publisher": "publisher"} | {
    "language": "language", "pmid": "pmid", "eprint": "arxiv", "times-cited": "citations",
}  # fmt: skip


def render_documents(documents: Iterable[Document]) -> bytes:
    """Return an entry for each document. Its key is its id, as far as BibTeX allows."""
    uses, entries = Counter[str](), []
    for document in documents:
        key = wanted = re.sub(r"[^\w:./+'-]+", "_", document.id) or "_"
        while uses[key.lower()]:
            uses[wanted.lower()] += 1
            key = f"{wanted}-{uses[wanted.lower()]}"
        uses[key.lower()] += 1
        entries.append(_entry(key, document))
    return "\n".join(entries).encode(errors="replace")


def render_map(topic_map: MapData) -> bytes:
    """Return an entry for each document, with its topics among the keywords."""
    return render_documents(references.with_topics(topic_map))


def _entry(key: str, document: Document) -> str:
    kind = references.types(document)[1]
    fields = {
        "title": _escaped(document.title),
        "author": " and ".join(_whole(author, r"(?i)\band\b|;|,.*,.*,") for author in document.authors),
        "year": str(document.year or ""),
        "booktitle" if kind.startswith("in") else "journal": _escaped(field(document, "journal")),
        "pages": re.sub(r"[-–]+", "--", _escaped(field(document, "pages").replace("--", "-"))),
        **{theirs: _escaped(field(document, ours)) for theirs, ours in FIELDS.items()},
        "archiveprefix": "arXiv" if field(document, "arxiv") else "",
        "doi": _verbatim(document.doi),
        "url": _verbatim(document.url),
        "keywords": ", ".join(_whole(keyword, ",") for keyword in references.keywords(document)),
        "abstract": "\n\n".join(map(_escaped, references.paragraphs(document.text))),
    }
    return (
        f"@{kind}{{{key},\n" + "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value) + "}\n"
    )


def _escaped(text: str) -> str:
    return LIGATURE.sub(r"\g<0>{}", one_line(text).translate(ESCAPES))


def _whole(item: str, separator: str) -> str:
    """Return an item of a list, in braces if it holds what parts the list."""
    return f"{{{_escaped(item)}}}" if re.search(separator, item) else _escaped(item)


def _verbatim(address: str | None) -> str:
    return re.sub(r"[{}\\]", lambda found: quote(found[0]), one_line(address or ""))
