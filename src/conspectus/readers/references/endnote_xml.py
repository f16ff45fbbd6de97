"""EndNote's XML, which Zotero and Mendeley write too."""

import re
from xml.etree.ElementTree import Element

from conspectus.documents import Document
from conspectus.readers import cleaning
from conspectus.readers.records import File, Records
from conspectus.readers.references import xml_records
from conspectus.readers.references.ris import PUBMED_DATABASE
from conspectus.readers.references.xml_records import first, texts


def recognises(file: File) -> bool:
    """Tell whether the file is EndNote's XML."""
    return xml_records.opens_with(file, r"<record[\s>]") and bool(re.search(r"<(ref-type|titles)[\s>]", file.head))


def read(file: File) -> Records:
    """Yield a record for each reference."""
    return xml_records.read(file, "record", _document)


def _document(record: Element) -> Document:
    database = " ".join(texts(record, "remote-database-name") + texts(record, "remote-database-provider"))
    accession = first(record, "accession-num")
    dois = texts(record, "electronic-resource-num") + texts(record, "doi")
    return cleaning.reference(
        id=first(record, "rec-number"),
        title=first(record, "titles/title", "titles/translated-title", "titles/short-title"),
        text=cleaning.without_notice(first(record, "abstract")),
        authors=texts(record, "contributors/authors/author") or texts(record, "contributors/secondary-authors/author"),
        year=cleaning.clean_year(first(record, "dates/year")) or first(record, "dates/pub-dates/date"),
        doi=next(filter(cleaning.clean_doi, dois), None),
        url=first(record, "urls/related-urls/url", "urls/web-urls/url"),
        journal=first(record, "titles/secondary-title", "periodical/full-title", "titles/alt-title"),
        keywords=[term for keyword in texts(record, "keywords/keyword") for term in re.split(r"[;\r\n]", keyword)],
        type=next((kind.get("name") for kind in record.iterfind("ref-type")), None),
        volume=first(record, "volume"),
        issue=first(record, "number", "issue"),
        pages=first(record, "pages"),
        publisher=first(record, "publisher"),
        language=first(record, "language"),
        pmid=accession if PUBMED_DATABASE.search(database) and "embase" not in database.lower() else None,
    )
