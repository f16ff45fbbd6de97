"""Searching the open catalogues of research. A source is one module, named in the table here.

`base` says what a source does, `queries` keeps the user's words as text, `paging` gathers the hits page by page,
and `refusals` explains what a service would not do.
"""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING

from conspectus.errors import InputError

if TYPE_CHECKING:
    from conspectus.sources.base import Source

SOURCES: Mapping[str, str] = {
    "openalex": "openalex.OpenAlex",
    "arxiv": "arxiv.Arxiv",
    "pubmed": "pubmed.PubMed",
    "semantic-scholar": "semantic_scholar.SemanticScholar",
    "crossref": "crossref.Crossref",
}
DEFAULT_SOURCE = "openalex"
DEFAULT_LIMIT = 300


def find(name: str) -> "type[Source]":
    """Return the source of that name."""
    if (place := SOURCES.get(str(name).lower())) is None:
        raise InputError(f"There is no source named {name!r}. Choose one of {', '.join(SOURCES)}.")
    module, _, class_ = place.partition(".")
    source: type[Source] = getattr(import_module(f"{__name__}.{module}"), class_)
    return source
