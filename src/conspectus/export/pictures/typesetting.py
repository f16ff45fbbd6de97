"""Measuring text and converting SVG with Typst, which finds the machine's fonts and has some of its own.

The users' text reaches Typst only as an input value, never as source.
"""

import json
from collections.abc import Sequence
from typing import Literal

import typst

from conspectus.export.pictures.style import FONTS

_MEASURE = b"""
#let (fonts, lines) = json(bytes(sys.inputs.data))
#let width((line, bold)) = measure(text(line, font: fonts, size: 10pt, weight: if bold { 700 } else { 400 })).width
#context [#metadata(lines.map(line => width(line) / 10pt)) <widths>]
"""
_PAGE = b"""
#set document(title: sys.inputs.title, date: none)
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(sys.inputs.svg), format: "svg", alt: sys.inputs.title)
"""


def widths(lines: Sequence[tuple[str, bool]]) -> list[float]:
    """Return the width of each line, bold or not, as a multiple of its type size."""
    inputs = {"data": json.dumps([FONTS, lines])}
    return list(json.loads(typst.query(_MEASURE, "<widths>", field="value", one=True, sys_inputs=inputs)))


def convert(svg: bytes, title: str, kind: Literal["pdf", "png"], dots_per_inch: float | None = None) -> bytes:
    """Return the picture in another format."""
    return typst.compile(_PAGE, format=kind, ppi=dots_per_inch, sys_inputs={"svg": svg.decode(), "title": title})
