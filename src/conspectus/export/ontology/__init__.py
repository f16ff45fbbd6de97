"""Writing an ontology to files. The module of a format is loaded only when it is used."""

from importlib import import_module
from pathlib import Path

from conspectus import files
from conspectus.errors import OutputError
from conspectus.ontology.entities import OntologyData

# Each of these modules has `render(OntologyData) -> bytes`.
FORMATS = {"owl": "owl", "skos": "skos", "csv": "table", "html": "page"}
SUFFIXES = {".ttl": ("owl", "skos"), ".csv": ("csv",), ".html": ("html",), ".pack": ("pack",)}


def render(ontology: OntologyData, format_: str) -> bytes:
    """Return the ontology in one of the `FORMATS`."""
    if format_ not in FORMATS:
        raise OutputError(f"{format_!r} is not a format for an ontology. Use one of {', '.join(FORMATS)}.")
    content: bytes = import_module(f"{__name__}.{FORMATS[format_]}").render(ontology)
    return content


def save(ontology: OntologyData, path: files.PathLike, format_: str | None = None) -> None:
    """Write the ontology in the format that the path's suffix names; `format_` chooses among those of a suffix."""
    formats = SUFFIXES.get(Path(path).suffix.lower())
    if not formats:
        raise OutputError(f"Cannot write an ontology to {path}. End the name in one of {', '.join(SUFFIXES)}.")
    if format_ not in (None, *formats):
        raise OutputError(f"Cannot write {path} as {format_}: its suffix stands for {' or '.join(formats)}.")
    if formats == ("pack",):
        from conspectus.export.ontology import pack

        pack.save(ontology, path)
    else:
        files.write(path, render(ontology, format_ or formats[0]))
