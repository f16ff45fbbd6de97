"""When two references are to one work."""

import re
import unicodedata
from collections.abc import Hashable
from typing import NamedTuple

from conspectus.documents import Document
from conspectus.readers import cleaning

BY_AUTHORS, BY_TEXT = "same title and authors", "same title and text"
# arXiv, bioRxiv and medRxiv, SSRN, Research Square, Preprints.org, ChemRxiv, TechRxiv, and the servers of OSF.
PREPRINT = re.compile(r"10\.(48550/|1101/\d|64898/|2139/ssrn|21203/|20944/|26434/|36227/|312\d\d/osf)")
NOBODY = re.compile(r"\W*(anon(ymous)?|no authors?\b.*|unknown|et al|others)\W*", re.I)
SECTION_LABEL = re.compile(r"\A[A-Za-z ]{3,30}: ")
COMMON_TITLE_WORDS = 4  # Up to this length a title may be a column's: "Editorial", "Letter to the editor".
OPENING_LETTERS, TELLING_LETTERS = 150, 40
AUTHORS_COMPARED = 3


class Traits(NamedTuple):
    """What is compared of a reference, in one spelling; what is unknown is empty or 0."""

    year: int
    doi: str
    pmid: str
    arxiv: str
    title: str
    has_common_title: bool
    surnames: tuple[str, ...]
    opening: str
    volume: str
    issue: str
    page: str

    @classmethod
    def of(cls, document: Document) -> "Traits":
        """Return a document's traits."""
        fields = {name: str(document.fields.get(name) or "") for name in ("pmid", "arxiv", "volume", "issue", "pages")}
        ids = cleaning.clean_fields({"pmid": fields["pmid"], "arxiv": fields["arxiv"]}, [document.doi, document.url])
        title = _letters(document.title)
        return cls(
            document.year or 0,
            cleaning.clean_doi(document.doi) or "",
            ids.get("pmid", ""),
            ids.get("arxiv", "").lower(),
            title,
            len(document.title.split()) <= COMMON_TITLE_WORDS and len(title.encode()) < 30,
            tuple(filter(None, map(_surname, document.authors[:AUTHORS_COMPARED]))),
            _letters(SECTION_LABEL.sub("", document.text[: 2 * OPENING_LETTERS]))[:OPENING_LETTERS],
            *("".join(re.findall(r"\d+", fields[name])[:1]) for name in ("volume", "issue", "pages")),
        )

    def id_keys(self) -> list[tuple[str, Hashable]]:
        """Return the ids, each with the reason that it gives for a merge."""
        ids = {"same DOI": self.doi, "same PubMed id": self.pmid, "same arXiv id": self.arxiv}
        return [(reason, id_) for reason, id_ in ids.items() if id_]

    def title_keys(self) -> list[tuple[str, Hashable]]:
        """Return the title with each thing that can confirm it."""
        surnames = self.surnames[:1] if self.has_common_title else self.surnames
        is_telling = len(self.opening) >= (TELLING_LETTERS if self.has_common_title else 1)
        proofs = [(BY_AUTHORS, surname) for surname in surnames] + [(BY_TEXT, self.opening)] * is_telling
        return [(reason, (self.title, proof)) for reason, proof in proofs if self.title]


def is_preprint(doi: str) -> bool:
    """Tell whether the DOI is that of a preprint, which gets another when it is published."""
    return bool(PREPRINT.match(doi))


def may_share_id(one: Traits, other: Traits) -> bool:
    """Tell whether an id joins the two. The chapters of a book and the abstracts of a meeting often share its DOI."""
    if not one.title or not other.title or one.title in other.title or other.title in one.title:
        return True
    if (one.pmid and one.pmid == other.pmid) or (one.arxiv and one.arxiv == other.arxiv):
        return True
    other_people = bool(one.surnames and other.surnames) and not set(one.surnames) & set(other.surnames)
    return not other_people and not _differ(one.page, other.page)


def may_share_title(one: Traits, other: Traits) -> bool:
    """Tell whether nothing speaks against joining two references whose titles, and authors or texts, agree."""
    if one.year and other.year and abs(one.year - other.year) > 1:
        return False
    if _differ(one.arxiv, other.arxiv):
        return False
    if not (one.has_common_title and _differ(one.doi, other.doi)) and _share_place(one, other):
        return True  # Some works have two DOIs, and two databases may each write their own abstract.
    if is_preprint(one.doi) == is_preprint(other.doi) and (
        _differ(one.doi, other.doi) or _differ(one.pmid, other.pmid)
    ):
        return False
    places = [_differ(one.volume, other.volume), _differ(one.issue, other.issue), _differ(one.page, other.page)]
    if one.opening and one.opening == other.opening:
        return True
    if one.has_common_title or other.has_common_title:
        return one.year == other.year and not any(places) and not _differ(one.opening, other.opening)
    return sum(places) < 2


def _share_place(one: Traits, other: Traits) -> bool:
    is_known = bool(one.volume and one.page) and not _differ(one.issue, other.issue)
    return is_known and (one.volume, one.page) == (other.volume, other.page)


def _differ(one: str, other: str) -> bool:
    return bool(one and other and one != other)


def _letters(text: str) -> str:
    return re.sub(r"[^\w+#]|_", "", unicodedata.normalize("NFKD", text.replace("&", "and")).casefold())


def _surname(name: str) -> str:
    """Return the last word of the family name in "Doe, Jane", "Doe JA" or "Jane Doe"."""
    words = re.sub(r"\(.*", "", name).partition(",")[0].split()
    while len(words) > 1 and (words[-1].rstrip(".") in ("Jr", "Sr") or _are_initials(words[-1])):
        words.pop()
    return "" if not words or NOBODY.fullmatch(name) else _letters(words[-1].rpartition("-")[2])


def _are_initials(word: str) -> bool:
    return word.isupper() and (len(word) <= 3 or "." in word)
