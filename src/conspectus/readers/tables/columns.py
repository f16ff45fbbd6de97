"""Which column of a table, or key of a JSON object, holds which fact."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from conspectus.readers.records import Columns, UnreadableError
from conspectus.readers.tables.names import NAMES, plain

log = logging.getLogger(__name__)

# Failing the usual names: "Abstract (English)", "paper_abstract", "Title of the paper".
VARIED_NAMES = {
    "title": re.compile(r"(work|record|reference|report|page|post|review|thesis|patent|submission|main|original"
 r"|english)"
                        r"title|title(of(the)?(paper|article|study|work)|en|eng|english|de|original|primary)|dctitle"),
    "text": re.compile(r"(?!has|is|with|no|graphical)\w{0,12}abstract(en|eng|english|de|\d|\w{0,6}\d+words)?"),
}  # fmt: skip
# These name the text only where no column above does, and then the cells decide between them.
LIKELY_TEXT = frozenset(
    "body content contents fulltext description beschreibung inhalt message answer answers antwort response "  # noqa: SIM905
    "responses comment comments kommentar feedback review question questions summary notes document sentence "
    "utterance tweet post".split()
)
LIKELY_TITLE = ("subject", "betreff", "summary", "name")
KNOWN_NAMES = LIKELY_TEXT.union(LIKELY_TITLE, *NAMES.values())

SAMPLE_ROWS = 500
PROSE_WORDS, ABSTRACT_WORDS = 2.5, 15  # The mean length of a column of free text, and of one beside titles.
CLEAR_LEAD = 3  # A column with this many times the words of any other is the text.
UNREAD_WORDS = 40  # A column of references that is this long, and not one of the following, may hold the abstracts.
KNOWN_LONG = ("references", "citedreferences", "affiliations", "authorswithaffiliations", "addresses", "cr", "c1")
COLUMNS_NAMED = 12


@dataclass(frozen=True)
class Layout:
    """For each fact, the columns that may hold it, the surest first."""

    roles: Mapping[str, tuple[str, ...]]
    is_bibliographic: bool


def find_layout(source: str, rows: Sequence[Mapping[str, Any]], chosen: Columns) -> Layout:
    """Return the layout of the rows, by the user's choice, the usual names, or else what the cells hold."""
    header = list(dict.fromkeys(name for row in rows for name in row))
    by_name: dict[str, list[str]] = {}
    for name in header:
        by_name.setdefault(plain(name), []).append(name)
    named = {role: _named_column(role, name, header) for role, name in chosen.named().items()}
    taken = {name for role, name in named.items() if role != "id"}
    roles = {
        role: tuple(column for name in names for column in by_name.get(name, ()) if column not in taken)
        for role, names in NAMES.items()
    }
    if "UT" in header and "PT" in header:  # In Web of Science's tags, ID means Keywords Plus.
        roles["id"] = ("UT",)
    roles["id"] = roles["id"][:1]
    roles["journal"] = roles["journal"][:1]  # Beside a journal's column, "Source" names the database.
    for role, pattern in VARIED_NAMES.items():
        roles[role] = roles[role] or tuple(
            name for name in header if pattern.fullmatch(plain(name)) and name not in taken
        )
    roles |= {role: (name,) for role, name in named.items()}
    is_bibliographic = _is_bibliographic(roles)
    if not roles["text"]:
        roles["text"] = _guess_text(source, header, rows, roles, is_bibliographic)
    if not roles["title"]:
        roles["title"] = _guess_title(by_name, roles["text"])
    return Layout(roles, is_bibliographic)


def _named_column(role: str, name: str, header: list[str]) -> str:
    matches = [name] if name in header else [column for column in header if plain(column) == plain(name)]
    if not matches:
        raise UnreadableError(f"it has no column {name!r} for --{role}-column. Its columns are {_listed(header)}")
    return matches[0]


def _is_bibliographic(roles: Mapping[str, tuple[str, ...]]) -> bool:
    """Tell references from tickets and posts, which have a title, an author, a source and a date too."""
    names = {plain(name) for role in ("text", "authors", "journal") for name in roles[role]}
    marks = names - {"text", "author", "creator", "autor", "source", "publication", "venue"}
    has_year = any("year" in plain(name) for name in roles["year"])
    return bool(roles["title"] and (marks or roles["doi"] or roles["pmid"] or roles["arxiv"] or (
        roles["authors"] and has_year and not roles["text"]
    )))  # fmt: skip


def _guess_title(by_name: Mapping[str, list[str]], text: tuple[str, ...]) -> tuple[str, ...]:
    """Return the subject line of a message or a ticket. Beside other texts, these names mean other things."""
    if not text or plain(text[0]) not in ("body", "description", "beschreibung", "message"):
        return ()
    return tuple(column for name in LIKELY_TITLE for column in by_name.get(name, ()))[:1]


def _guess_text(
    source: str,
    header: list[str],
    rows: Sequence[Mapping[str, Any]],
    roles: Mapping[str, tuple[str, ...]],
    is_bibliographic: bool,
) -> tuple[str, ...]:
    used = {column for columns in roles.values() for column in columns}
    sample = rows[:: len(rows) // SAMPLE_ROWS + 1]
    words = {name: _mean_words(name, sample) for name in header if name not in used}
    likely = [name for name in words if plain(name) in LIKELY_TEXT and words[name]]
    if is_bibliographic:  # Long affiliations and reviewers' notes are no abstracts.
        likely = [name for name in likely if plain(name) in ("summary", "description", "body", "content", "fulltext")]
    for name in likely:
        if plain(name) in ("body", "content", "description", "fulltext"):
            return (name,)
    least = ABSTRACT_WORDS if roles["title"] else PROSE_WORDS
    prose = [name for name in words if words[name] >= least and not is_bibliographic]
    if len(likely) == 1 and (words[likely[0]] >= PROSE_WORDS or not prose):
        return (likely[0],)
    candidates = sorted(
        prose or likely or (header if len(header) == 1 and words else []), key=lambda name: -words[name]
    )
    if len(candidates) == 1 or (candidates and words[candidates[0]] >= CLEAR_LEAD * words[candidates[1]]):
        log.info("%s: the text is taken from the column %r; --text-column names another.", source, candidates[0])
        return (candidates[0],)
    if candidates:
        raise UnreadableError(f"the text could be in any of {_listed(candidates)}. Name one with --text-column")
    if unread := [name for name in likely or words if words[name] >= UNREAD_WORDS and plain(name) not in KNOWN_LONG]:
        log.info(
            "%s has no column of abstracts. If %s is one, name it with --text-column.", source, _listed(unread[:1])
        )
    if not roles["title"]:
        raise UnreadableError(
            f"no column looks like a title or a text. Name one of {_listed(header)} with --text-column"
        )
    return ()


def _mean_words(name: str, rows: Sequence[Mapping[str, Any]]) -> float:
    cells = [cell for row in rows if isinstance(cell := row.get(name), str) and cell.strip()]
    # Chinese and Japanese leave no spaces, and have about two characters to a word.
    words = sum(len(re.findall(r"[\u3040-\u9fff]{1,2}|[^\W\d_]{2,}\S*", cell)) for cell in cells)
    return words / len(cells) if cells else 0.0


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - COLUMNS_NAMED} more" if len(names) > COLUMNS_NAMED else ""
    return ", ".join(repr(name[:60]) for name in names[:COLUMNS_NAMED]) + more
