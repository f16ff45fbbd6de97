"""CSV that a spreadsheet opens as it is, with no cell that it would run as a formula."""

import csv
import io
import json
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from conspectus.documents import Collection
from conspectus.readers.cleaning import split_authors, split_keywords
from conspectus.readers.tables.formulas import guarded
from conspectus.topics import MapData, topic_columns


def render_documents(collection: Collection) -> bytes:
    """Return a row for each document."""
    lines = [document.to_json() for document in collection]
    for line, (name, split) in product(lines, {"authors": split_authors, "keywords": split_keywords}.items()):
        # Without a semicolon, the one keyword "Trees, urban" would be read as two.
        if isinstance(items := line.get(name), list) and len(items) == 1 and len(split(cell_text(items))) > 1:
            line[name] = f"{cell_text(items)};"
    return render_lines(lines)


def render_map(topic_map: MapData) -> bytes:
    """Return every row and column of the input in order, with each row's main topic and all its topics."""
    rows, topics = topic_map.documents.input_rows(), topic_map.topics_by_document()
    columns = list(dict.fromkeys(name for row in rows for name in row.cells))
    main, every = topic_columns(columns)
    lines = []
    for row in rows:
        names = [topic.name for topic in topics.get(row.document or "", [])]
        lines.append({**row.cells, main: names[:1], every: names})
    return render_lines(lines, [*columns, main, every])


def render_lines(lines: Sequence[Mapping[str, Any]], columns: Sequence[str] = ()) -> bytes:
    """Return a row for each object, under the given columns or else all that occur."""
    columns = columns or list(dict.fromkeys(name for line in lines for name in line))
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(map(guarded, columns))
    writer.writerows([guarded(cell_text(line.get(name))) for name in columns] for line in lines)
    return output.getvalue().encode("utf-8-sig", errors="replace")  # Without the mark, Excel garbles accents.


def cell_text(value: Any) -> str:
    """Return a value as a person would write it in one cell: a list parted by semicolons, a keyphrase as its text."""
    if isinstance(value, list | tuple):
        return "; ".join(json.dumps(v, ensure_ascii=False) if isinstance(v, list) else cell_text(v) for v in value)
    if isinstance(value, Mapping):
        return str(value["text"]) if {"text", "score"} <= value.keys() else json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value)
