"""Telling which documents are new to a map."""

from dataclasses import replace

from conspectus.documents import Collection, Document
from conspectus.readers.collecting import with_own_ids
from conspectus.readers.merging import find_groups


def arrivals(known: Collection, given: Collection) -> Collection:
    """Return the given documents that are not known, with their rows, under ids that no known document has.

    A document is known if one has its id and its title or text, or if it is a reference to a known work. Two
    answers with the same words and ids of their own are two documents.
    """
    by_id = {document.id: document for document in known}
    extended = _extended_ids(given)
    unseen = [one for one in given if not _alike(one, by_id.get(one.id)) and extended[one.id] not in by_id]
    groups = (group for group in find_groups([*known, *unseen]) if min(group) < len(known))
    seen = {position - len(known) for group in groups for position in group}
    new = [one for position, one in enumerate(unseen) if position not in seen]
    ids: dict[str | None, str] = {one.id: extended[one.id] if one.id in by_id else one.id for one in new}
    rows = tuple(replace(row, document=ids[row.document]) for row in given.rows if row.document in ids)
    return replace(given, documents=tuple(replace(one, id=ids[one.id]) for one in new), rows=rows)


def _alike(one: Document, other: Document | None) -> bool:
    return other is not None and (one.title == other.title != "" or one.text == other.text != "")


def _extended_ids(documents: Collection) -> dict[str, str]:
    """A second table may number its rows from 1 again. An id that is taken is extended by a hash of the content."""
    hashes = with_own_ids([replace(one, id="") for one in documents])
    return {one.id: f"{one.id}-{hashed.id}" for one, hashed in zip(documents, hashes, strict=True)}
