"""The table of readers. A file goes to the first that recognises its content."""

from typing import Protocol

from conspectus.readers import own_files, saved_map
from conspectus.readers.corpora import tsv
from conspectus.readers.marc import iso2709, marcxml
from conspectus.readers.records import File, Records, UnreadableError
from conspectus.readers.references import bibtex, endnote_xml, medline, pubmed_xml, ris, ris_relatives, web_of_science
from conspectus.readers.tables import delimited, html_tables, json_records, parquet, spreadsheets
from conspectus.readers.texts import bookmarks, markdown, pdf, plain, web_page


class Reader(Protocol):
    """A module that reads one format, and imports what is heavy only when it does."""

    def recognises(self, file: File) -> bool:
        """Tell whether the file is in this format, even if damaged; no later reader is then asked."""

    def read(self, file: File) -> Records:
        """Yield each record, or a `Skip` for a bad one. `UnreadableError` gives up on the rest of the file."""


BINARY: dict[str, Reader] = {"PDF": pdf, "workbook": spreadsheets, "Parquet": parquet, "MARC": iso2709}
TEXTUAL: dict[str, Reader] = {
    "saved map": saved_map,
    "Annif TSV": tsv,
    "JSON": json_records,
    "MARCXML": marcxml,
    "PubMed XML": pubmed_xml,
    "EndNote XML": endnote_xml,
    "bookmarks": bookmarks,
    "HTML table": html_tables,
    "HTML": web_page,
    "RIS": ris,
    "MEDLINE": medline,
    "Web of Science": web_of_science,
    "tagged text": ris_relatives,
    "BibTeX": bibtex,
    "table": delimited,
    "Markdown": markdown,
    "text": plain,
}


def read(file: File) -> tuple[str, Records]:
    """Return the name of the file's format, and its records."""
    if reason := own_files.why_no_documents(file):
        raise UnreadableError(reason)
    name = _recognised(file, BINARY)
    if not name and not file.head:
        raise UnreadableError("it is empty")
    name = name or _recognised(file, TEXTUAL)
    return name, (BINARY | TEXTUAL)[name].read(file)


def _recognised(file: File, readers: dict[str, Reader]) -> str:
    return next((name for name, reader in readers.items() if reader.recognises(file)), "")
