"""Writing maps and documents to files. The suffix picks the format, whose module is loaded only then."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path
from types import ModuleType

from conspectus import files
from conspectus.data.documents import Collection
from conspectus.data.topics import MapData
from conspectus.errors import OutputError

# Each of these modules has `render_map(MapData) -> bytes`, but for the FIGURES and the REPORTS.
MAP_FORMATS: Mapping[str, str] = {
    ".html": "page",
    ".json": "saved_map",
    ".svg": "pictures.tree",
    ".pdf": "pictures.tree",
    ".png": "pictures.tree",
    ".dot": "pictures.dot",
    ".md": "markdown",
    ".csv": "csv_table",
    ".xlsx": "xlsx",
    ".jsonl": "jsonl",
    ".ris": "ris",
    ".bib": "bibtex",
    ".ttl": "skos",
}

FIGURES = (".svg", ".pdf", ".png")  # Their modules have `render(MapData, suffix)`.
REPORTS = (".md", ".xlsx")  # Their modules have `render_report(MapData, Methods)`.
IN_PIECES = (".json", ".html")  # Theirs also have `pieces(MapData)`, so that a large map is not held twice.

OUTLINES = (*FIGURES, ".dot", ".md", ".ttl")  # They show no keyphrases, summaries, points or inner maps.
# Each of these modules has `render_documents(Collection) -> bytes`.
DOCUMENT_FORMATS: Mapping[str, str] = {".jsonl": "jsonl", ".csv": "csv_table", ".ris": "ris", ".bib": "bibtex"}

# Formats that no suffix names. Each of these modules has `save(MapData, path)`.
NAMED_FORMATS: Mapping[str, str] = {"site": "site", "bookmarks": "bookmarks"}

# These go back into the user's own tools, and keep everything. Any other format is made to be shown.
WORKING_FORMATS = (".json", ".jsonl", ".csv", ".xlsx", ".ris", ".bib")


def save_map(
    topic_map: MapData,
    path: files.PathLike,
    *,
    format_: str | None = None,
    text: bool = True,
    columns: Iterable[str] = (),
) -> None:
    """Write what may go out of the map, in one of the `NAMED_FORMATS` or else in the one that the suffix names."""
    from conspectus.answers.origins import check_is_no_source
    from conspectus.export.publishing import Release

    check_is_no_source(topic_map, path)
    exporter = import_module(f"{__name__}.{NAMED_FORMATS[format_]}") if format_ else _exporter(path, MAP_FORMATS)
    whole, suffix = topic_map, _suffix(path)
    if format_ or not text or suffix not in WORKING_FORMATS:
        topic_map = Release(topic_map.documents, text=text, named=columns).of(topic_map)
    if format_:
        exporter.save(topic_map, path)
    elif suffix in FIGURES:
        files.write(path, exporter.render(topic_map, suffix))
    elif suffix in REPORTS:
        from conspectus.export.methods import methods_of

        files.write(path, exporter.render_report(topic_map, methods_of(whole)))
    else:
        render = exporter.pieces if suffix in IN_PIECES else exporter.render_map
        files.write(path, render(topic_map), topic_map.seen)


def save_documents(collection: Collection, path: files.PathLike) -> None:
    """Write the documents in the format that the path's suffix names."""
    files.write(path, _exporter(path, DOCUMENT_FORMATS).render_documents(collection))


def _suffix(path: files.PathLike) -> str:
    return Path(path).suffix.lower()


def _exporter(path: files.PathLike, formats: Mapping[str, str]) -> ModuleType:
    files.check_writable(path)
    if (suffix := _suffix(path)) not in formats:
        content = "a map" if formats is MAP_FORMATS else "documents"
        cause = f"{suffix} is not a format for {content}" if suffix else "the name has no suffix"
        raise OutputError(f"Cannot write {path}: {cause}. End the name in one of {', '.join(formats)}.")
    return import_module(f"{__name__}.{formats[suffix]}")
