"""The outputs of the commands that find documents: the documents themselves, or their map."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from conspectus.cli import outputs as writing
from conspectus.cli import terminal

if TYPE_CHECKING:
    from conspectus.cli.mapping import Mapping
    from conspectus.documents import Collection

SUFFIXES = (*writing.DOCUMENT_SUFFIXES, ".html", ".json", ".svg", ".pdf", ".png", ".dot", ".md", ".ttl")


def write(collection: "Collection", mapping: "Mapping", paths: Sequence[str]) -> None:
    """Write to each path what its suffix asks for, the documents first; without a path, print the documents."""
    from conspectus import textless

    listed = [path for path in paths if Path(path).suffix.lower() in writing.DOCUMENT_SUFFIXES]
    if listed or not paths:
        writing.write_documents(textless.collection(collection) if mapping.no_text else collection, listed)
    if listed:
        terminal.note(f"Wrote {', '.join(listed)}")
    if mapped := [path for path in paths if path not in listed]:
        mapping.deliver(mapping.build(collection), mapped)
