"""The ontology as one HTML file that works offline: a tree to browse and search, with every decision's confidence."""

import html
import json
from dataclasses import fields
from pathlib import Path
from typing import Any

from conspectus.export import page as map_page
from conspectus.ontology.entities import OntologyData

FOLDER = Path(__file__).parent
BORROWED = [map_page.FOLDER / "scripts" / name for name in ("dom.js", "wording.js", "writing.js", "model/search.js")]
STYLES = [map_page.FOLDER / "styles/base.css", FOLDER / "page.css"]


def render(ontology: OntologyData) -> bytes:
    """Return the page."""
    script = map_page.joined([*BORROWED, *FOLDER.glob("scripts/*.js")])
    style = "".join(path.read_text("utf-8") for path in STYLES)
    parts = {"policy": map_page.policy(script, style), "title": html.escape(ontology.root), "data": _data(ontology)}
    return (
        (FOLDER / "page.html").read_text("utf-8").format(script=script, style=style, **parts).encode(errors="replace")
    )


def _data(ontology: OntologyData) -> str:
    """Return JSON with a row for each record, and no "<" that could close the element which holds it."""
    return json.dumps(vars(ontology), default=_row, separators=(",", ":")).replace("<", r"\u003c")


def _row(record: Any) -> list[object]:
    return [getattr(record, field.name) for field in fields(record)]
