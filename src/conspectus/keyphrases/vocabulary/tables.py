"""A vocabulary as a table with named columns, as addresses with labels, or as one label on each line."""

import csv
import os
import re
from collections import defaultdict
from collections.abc import Iterator

from conspectus.errors import InputError
from conspectus.files import PathLike
from conspectus.keyphrases.vocabulary.index import Term
from conspectus.readers import inputs
from conspectus.readers.records import File, UnreadableError
from conspectus.readers.tables import spreadsheets

Grid = list[list[str]]
Column = tuple[str, str]  # A role and a language, either of which may be empty.

SEPARATORS = "\t;,|"
ROWS_ABOVE_HEADER = 10
ROLES = {
    "label": "(pref(erred)?)?(label|term|name)s?|(subject)?headings?|descriptors?|keywords?|begriffe?|schlagwort",
    "alternative": "(alt(ernat(iv)?e)?|hidden|other)(label|term|name)s?|synonym[se]?|alias(es)?|variants?|usedfor",
    "uri": "(concept)?(uri|url|iri)|address",
    "language": "lang(uage)?|sprache",
    "deprecated": "(is)?(deprecated|obsolete)",
    "status": "status",
}
ADDRESS = re.compile(r"<?((?:https?://|urn:)[^\s<>,;|]+)>?")
NO = {"", "0", "0.0", "false", "no", "n", "nein", "falsch"}
RETIRED = {"deprecated", "obsolete", "retired", "withdrawn"}


def read_table(path: PathLike) -> list[Term]:
    """Return the terms that are in use. Rows with one address make one term."""
    file = inputs.one_file(os.fspath(path))
    try:
        columns, rows = _layout(file)
    except (UnreadableError, csv.Error) as error:
        raise InputError(f"Cannot read the vocabulary {path}: {error}.") from None
    labels: defaultdict[str | int, dict[str, list[str]]] = defaultdict(dict)
    retired = set()
    for number, row in enumerate(rows):
        cells = list(zip(columns, row, strict=False))
        facts = {role: cell for (role, _), cell in cells}
        owner = facts.get("uri", "").strip("<>") or number
        if facts.get("deprecated", "").lower() not in NO or facts.get("status", "").lower() in RETIRED:
            retired.add(owner)
        for language, label in _labels(cells):
            labels[owner].setdefault(language or facts.get("language", "").lower().split("-")[0], []).append(label)
    return [Term(own, key if isinstance(key, str) else None) for key, own in labels.items() if key not in retired]


def _labels(cells: list[tuple[Column, str]]) -> Iterator[tuple[str, str]]:
    names = [(language, cell) for (role, language), cell in cells if role == "label" and cell]
    yield from names
    for (role, language), cell in cells:
        if role == "alternative":
            languages = [language] if language else [own for own, _ in names]
            yield from ((own, label) for own in languages for label in re.split(r"\s*[;|]\s*", cell) if label)


def _layout(file: File) -> tuple[list[Column], Grid]:
    """Return what each column holds, and the rows below the header."""
    grids = [[row for row in grid if any(row)] for grid in _readings(file)]
    layouts = [found for grid in grids if (found := _by_header(grid) or _by_addresses(grid))]
    if layouts:
        # A reading with one column is tried first, so that it keeps the comma of "Personnel, Hospital".
        return max(layouts, key=lambda layout: len(layout[0]))
    if any(len(grid) > 1 and all(sum(map(bool, row)) > 1 for row in grid) for grid in grids):
        raise UnreadableError("it has several columns, and none is named label. Add a header row, such as: label,uri")
    return [("label", "")], grids[0] if grids else []


def _readings(file: File) -> list[Grid]:
    if spreadsheets.recognises(file):
        return [*spreadsheets.sheets(file).values()][:1]
    lines = [line + "\n" for line in file.text.split("\n") if not re.match(r'\s*#|"?sep=."?$', line)]
    if "\0" in file.text or re.match(r"\s*(%PDF|[{\[]\s*[{\"])", file.text):
        raise UnreadableError("it is neither a table nor SKOS in Turtle, N-Triples or RDF/XML")
    whole = [[re.sub(r'^"(.*)"$', r"\1", line.strip(SEPARATORS + " \n"))] for line in lines]
    parted = [list(csv.reader(lines, delimiter=separator, skipinitialspace=True)) for separator in SEPARATORS]
    return [[[" ".join(cell.split()) for cell in row] for row in grid] for grid in (whole, *parted)]


def _by_header(grid: Grid) -> tuple[list[Column], Grid] | None:
    for position, row in enumerate(grid[:ROWS_ABOVE_HEADER]):
        columns, body = [_column(cell) for cell in row], grid[position + 1 :]
        roles = [role for role, _ in columns]
        # In a plain list, only the first line can be a header: further down, "Keywords" is a term.
        if "label" in roles and (position == 0 or sum(map(bool, row)) > 1):
            if "uri" not in roles and (address := _address_column(body)) is not None and address < len(columns):
                columns[address] = ("uri", "")
            return columns, body
    return None


def _by_addresses(grid: Grid) -> tuple[list[Column], Grid] | None:
    """Return the layout of addresses and labels without a header, as Annif has them."""
    address = _address_column(grid)
    if address not in (0, 1) or len(grid[-1]) < 2:
        return None
    columns = [("uri", ""), ("label", "")] if address == 0 else [("label", ""), ("uri", "")]
    return columns, [row for row in grid if any(map(ADDRESS.fullmatch, row))]


def _address_column(grid: Grid) -> int | None:
    return next((n for row in grid[-3:] for n, cell in enumerate(row) if ADDRESS.fullmatch(cell)), None)


def _column(name: str) -> Column:
    """Return the role and the language of a column such as "skos:prefLabel@de" or "Label (en)"."""
    match = re.fullmatch(r"(?:\w+:)?(.*?)(?:[ _@.(\[]+([a-z]{2})(?:-\w+)?[)\]]?)?", name.lower())
    bare, language = (re.sub(r"[ _-]", "", match[1]), match[2]) if match else ("", "")
    role = next((role for role, pattern in ROLES.items() if re.fullmatch(pattern, bare)), "")
    return ("", "") if language == "id" else (role, language or "")
