"""Writing maps and documents to files. The suffix picks the format, whose module is loaded only then."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from types import ModuleType

from conspectus import files
from conspectus.documents import Collection
from conspectus.errors import OutputError
from conspectus.topics import MapData

# Each of these modules has `render_map(MapData) -> bytes`.
MAP_FORMATS: Mapping[str, str] = {
    ".html": "page",
    ".json": "saved_map",
    ".svg": "pictures.svg",
    ".pdf": "pictures.pdf",
    ".png": "pictures.png",
    ".dot": "pictures.dot",
    ".md": "markdown",
    ".csv": "csv_table",
    ".ris": "ris",
    ".bib": "bibtex",
    ".ttl": "skos",
}

# Each of these modules has `render_documents(Collection) -> bytes`.
DOCUMENT_FORMATS: Mapping[str, str] = {".jsonl": "jsonl", ".csv": "csv_table", ".ris": "ris", ".bib": "bibtex"}

# Formats that no suffix names. Each of these modules has `check(path)` and `save(MapData, path)`.
NAMED_FORMATS: Mapping[str, str] = {"site": "site", "bookmarks": "bookmarks"}


def named(format_: str) -> ModuleType:
    """Return the module of one of the `NAMED_FORMATS`."""
    return import_module(f"{__name__}.{NAMED_FORMATS[format_]}")


def check_map_path(path: files.PathLike) -> None:
    """Refuse a path at which a map cannot be saved."""
    _check(path, MAP_FORMATS, "a map")


def check_documents_path(path: files.PathLike) -> None:
    """Refuse a path at which documents cannot be saved."""
    _check(path, DOCUMENT_FORMATS, "documents")


def save_map(topic_map: MapData, path: files.PathLike) -> None:
    """Write the map in the format that the path's suffix names."""
    check_map_path(path)
    files.write(path, _exporter(path, MAP_FORMATS).render_map(topic_map))


def save_documents(collection: Collection, path: files.PathLike) -> None:
    """Write the documents in the format that the path's suffix names."""
    check_documents_path(path)
    files.write(path, _exporter(path, DOCUMENT_FORMATS).render_documents(collection))


def _suffix(path: files.PathLike) -> str:
    return Path(path).suffix.lower()


def _check(path: files.PathLike, formats: Mapping[str, str], content: str) -> None:
    files.check_writable(path)
    if (suffix := _suffix(path)) not in formats:
        cause = f"{suffix} is not a format for {content}" if suffix else "the name has no suffix"
        raise OutputError(f"Cannot write {path}: {cause}. End the name in one of {', '.join(formats)}.")


def _exporter(path: files.PathLike, formats: Mapping[str, str]) -> ModuleType:
    return import_module(f"{__name__}.{formats[_suffix(path)]}")
