"""The usual names of a table's columns."""

import re
import unicodedata
from functools import lru_cache

# The usual names of each fact, the surest first, as `plain` spells them.
USUAL_NAMES = {
    "id": "id docid documentid recordid paperid articleid ticketid responseid issuekey uid uuid key eid ut "
    "utuniquewosid utuniqueid lensid publicationid centralid nctnumber pmid storeid pui itemid",
    "title": "title articletitle documenttitle primarytitle papertitle itemtitle studytitle ti t1 titel titre titulo "
    "titolo headline displayname booktitle projecttitle",
    "text": "text abstract abstractnote abstracttext abstracts ab n2 briefsummary zusammenfassung resumen resumo "
    "resume riassunto originalabstract abstractsummary",
    "authors": "authors author authornames authorfullnames authorlist au creators creator contributors autor autoren "
    "auteurs autores authorshipsauthordisplayname",
    "year": "year publicationyear pubyear yearpublished publishedyear yearofpublication py yr jahr "
    "erscheinungsjahr annee ano publicationdate "
    "datepublished dateofpublication pubdate published publishedat publishtime coverdate date datum fecha issued "
    "earlyaccessdate createdat created createddate creationdate submitted submittedat timestamp",
    "doi": "doi di do doilink doiurl articledoi itemdoi digitalobjectidentifier",
    "url": "url link articleurl documenturl fulltextlink pdflink externalurl sourcelinkout dimensionsurl plink",
    "journal": "journal sourcetitle publicationtitle journaltitle journalname journalbook containertitle "
    "secondarytitle pubtitle venue so jn zeitschrift publication source",
    "keywords": "keywords authorkeywords de kw manualtags keyword identifierkeywords "
    "schlagworter indexkeywords keywordsplus automatictags",
    "citations": "citations citedby timescited timescitedwoscore timescitedalldatabases citationcount citedbycount "
    "articlecitationcount citingworkscount cites tc",
    "pmid": "pmid pubmedid medlinepmid pm",
    "arxiv": "arxiv arxivid",
    "type": "documenttype itemtype dt publicationtype contenttype type",
    "volume": "volume vl journalvolume",
    "issue": "issue is journalissue issuenumber",
    "pages": "pages pagination",
    "first_page": "pagestart startpage firstpage bp",
    "last_page": "pageend endpage lastpage ep",
    "publisher": "publisher pu",
    "language": "language languageoforiginaldocument articlelanguage la",
}
NAMES = {role: names.split() for role, names in USUAL_NAMES.items()}


@lru_cache(maxsize=10_000)
def plain(name: str) -> str:
    """Return a column's name without case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())
