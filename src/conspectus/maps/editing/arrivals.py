"""What some given documents bring to a map's collection: new documents, and news of those that it has."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from conspectus.documents import Collection, Document, Row, is_of_a_map
from conspectus.maps.editing.recognising import extended_ids, recognised
from conspectus.readers.merging.uniting import united
from conspectus.readers.references.fields import describes_the_work


@dataclass(frozen=True)
class Arrivals:
    """`known` is the map's collection brought up to date, and `changed` the ids of its documents that differ now."""

    known: Collection
    changed: frozenset[str]
    new: Collection


def arrivals(known: Collection, given: Collection) -> Arrivals:
    """Return what is new and what has changed. New documents get ids that no known one has."""
    same = recognised(known, given)
    before = {document.id: document for document in known}
    after, rows = dict(before), {row.document: row for row in given.rows}
    for one in given:
        if one.id in same:
            after[same[one.id]] = _revised(after[same[one.id]], one, rows.get(one.id))
    changed = frozenset(id_ for id_ in before if after[id_] != before[id_])
    news = [replace(row, document=same[row.document]) for row in given.input_rows() if row.document in same]
    revised = _revised_rows(known.input_rows(), [row for row in news if row.document in changed])
    current = replace(known, documents=tuple(after.values()), rows=revised) if changed else known
    return Arrivals(current, changed, _new(given, [one for one in given if one.id not in same], before))


def _new(given: Collection, new: list[Document], taken: Mapping[str, Document]) -> Collection:
    extended = extended_ids(given.documents)
    ids: dict[str | None, str] = {one.id: extended[one.id] if one.id in taken else one.id for one in new}
    rows = tuple(replace(row, document=ids[row.document]) for row in given.rows if row.document in ids)
    return replace(given, documents=tuple(replace(one, id=ids[one.id]) for one in new), rows=rows)


def _revised(old: Document, new: Document, row: Row | None) -> Document:
    """Return a document with its new text and cells. A reference keeps the facts of the work that it has."""
    is_row = row is not None and row.is_ordinary
    fields = dict(old.fields)
    for name, cell in row.cells.items() if row else ():
        if cell == "" and name not in new.fields and (is_row or not describes_the_work(name)):
            fields.pop(_own_name(name), None)
    for name, value in new.fields.items():
        if is_of_a_map(new, name):
            continue
        is_added_to = not is_row and name in fields and (describes_the_work(name) or isinstance(value, list))
        fields[_own_name(name)] = united(name, [fields[name], value]) if is_added_to else value
    first, second = (new, old) if is_row else (old, new)
    facts: dict[str, Any] = {
        name: getattr(first, name) or getattr(second, name) for name in ("title", "authors", "year", "doi", "url")
    }
    is_cut_short = not is_row and new.text.rstrip(".… ") in old.text  # As some databases cut abstracts.
    return replace(old, text=old.text if is_cut_short else new.text or old.text, fields=fields, **facts)


def _own_name(name: str) -> str:
    """As in a build, a column with the name of one of the map's fields goes under another."""
    return f"input_{name}" if name in ("keyphrases", "summary") else name


def _revised_rows(known: list[Row], news: list[Row]) -> tuple[Row, ...]:
    """A row takes the place of the one from the same table. A reference from elsewhere is one more duplicate."""
    rows, places = list(known), dict[str | None, list[int]]()
    for place, row in enumerate(known):
        places.setdefault(row.document, []).append(place)
    for row in news:
        own = places.get(row.document, [])
        if fitting := [n for n in own if row.is_ordinary or known[n].is_ordinary or _is_later(row, known[n])]:
            own.remove(place := fitting[0])
            hidden = tuple(dict.fromkeys((*known[place].hidden_columns, *row.hidden_columns)))
            cells = {**known[place].cells, **row.cells}
            texts = row.text_columns or known[place].text_columns
            rows[place] = Row(row.document, cells, texts, hidden, row.is_ordinary and known[place].is_ordinary)
        else:
            rows.append(row)
    return tuple(rows)


def _is_later(row: Row, known: Row) -> bool:
    return known.cells.keys() <= row.cells.keys() or known.cells.get("id", 0) == row.cells.get("id")
