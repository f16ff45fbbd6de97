"""The map as one HTML file that works offline. This joins the data, `scripts/` and `styles/`; they do the rest."""

import base64
import hashlib
import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from conspectus.data.documents import Document
from conspectus.data.topics import DOUBTFUL_UNDER, MapData
from conspectus.export import ris, saved_map
from conspectus.export.outline import render_text
from conspectus.export.page import dates
from conspectus.export.page.overlays import overlaid_document, overlaid_map
from conspectus.export.points import points_of
from conspectus.export.publishing import Release
from conspectus.export.wording import title_of
from conspectus.maps import points
from conspectus.readers import map_page

FOLDER = Path(__file__).parent
NOTEBOOK_HEIGHT = 720
# Without allow-same-origin, the page cannot reach the notebook around it.
NOTEBOOK_SANDBOX = "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox"

_MODULE_SYNTAX = re.compile(r"^import [^;]+;\n|^export ", re.MULTILINE)


def render_map(topic_map: MapData) -> bytes:
    """Return the page. It holds all that it is given."""
    return saved_map.joined(pieces(topic_map))


def pieces(topic_map: MapData) -> Iterator[bytes]:
    """Yield the same, piece by piece."""
    script, style = joined(FOLDER.glob("scripts/**/*.js")), stylesheet()
    parts = {
        "policy": policy(script, style),
        "title": html.escape(title_of(topic_map)),
        "style": style,
        "outline": html.escape(render_text(topic_map)),
        "script": script,
    }
    # The data stays in bytes: as text, one rare character would make all of it take four times the memory.
    halves = _read(FOLDER / "page.html").split("{data}")
    before, after = (half.format_map(parts).encode(errors="replace") for half in halves)
    return chain([before], _data(topic_map), [after])


def notebook_html(topic_map: MapData) -> str:
    """Return the page in a sandboxed frame, for a notebook's cell."""
    topic_map = Release(topic_map.documents, text=True).of(topic_map)
    return (
        f'<iframe title="{html.escape(title_of(topic_map))}" sandbox="{NOTEBOOK_SANDBOX}" '
        f'style="width: 100%; height: {NOTEBOOK_HEIGHT}px; border: 0" '
        f'srcdoc="{html.escape(render_map(topic_map).decode())}"></iframe>'
    )


def _data(topic_map: MapData) -> Iterator[bytes]:
    """Return the saved map without the input's rows, and with no "<" that could close the element which holds it."""
    data = overlaid_map(replace(topic_map, documents=replace(topic_map.documents, rows=())).to_json())
    data["documents"] = list(map(overlaid_document, data["documents"]))
    data[dates.KEY] = dates.packed_dates(topic_map.documents.documents)
    if topic_map.topics:
        data[points.KEY] = points_of(topic_map)
    packed = map_page.packed(data, references(topic_map.documents))
    return (piece.replace(b"<", rb"\u003c") for piece in saved_map.json_pieces(packed))


def references(documents: Iterable[Document]) -> dict[str, str]:
    """Return each document's RIS record by its id, for the page to add the text, the topics and the last line."""
    return {document.id: ris.open_record(replace(document, text="")) for document in documents}


def joined(modules: Iterable[Path]) -> str:
    """Join the modules into one. They share a scope then, and only main.js, which comes last, acts on loading."""
    modules = sorted(modules, key=lambda path: (path.name == "main.js", path.as_posix()))
    return "".join(_MODULE_SYNTAX.sub("", _read(module)) for module in modules)


def stylesheet() -> str:
    """Return the page's CSS, for a host that serves the modules in `FOLDER / "scripts"` as they are.

    It carries the threshold of a doubtful name, since it is the one thing that every host takes from Python.
    """
    styles = "".join(map(_read, sorted(FOLDER.glob("styles/*.css"))))
    return f"{styles}:root {{ --doubtful-under: {DOUBTFUL_UNDER}; }}\n"


def policy(script: str, style: str) -> str:
    """Allow this script and this style, and nothing else: no request, and no text turned into markup."""
    return (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
