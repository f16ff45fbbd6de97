"""Measuring and printing text with Typst, which finds the machine's fonts and has some of its own.

The users' text reaches Typst only as an input value, never as source.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal, NamedTuple

import typst
from rich.cells import cell_len

# A character that no font has is drawn as the same empty box as U+10FFFF, which is no character at all.
_MEASURE = rb"""
#let (fonts, lines, characters) = json(bytes(sys.inputs.data))
#set text(font: fonts, size: 1000pt, top-edge: "bounds", bottom-edge: "bounds")
#let width((line, bold)) = measure(text(line, weight: if bold { 700 } else { 400 })).width / 1000pt
#let is-missing(character) = measure(text(character)) == measure(text("\u{10ffff}"))
#context [#metadata((lines.map(width), characters.filter(is-missing))) <measures>]
"""
# Typst sets the text itself. In an SVG it would lose letters wherever a line needs two fonts and has a ligature.
_PAGE = b"""
#let (title, fonts, shapes, labels) = json(bytes(sys.inputs.data))
#set document(title: title, date: none)
#set page(width: auto, height: auto, margin: 0pt)
#set text(font: fonts, top-edge: "baseline", bottom-edge: "baseline")
#image(bytes(shapes), format: "svg", alt: title)
#for one in labels {
  set text(size: one.size * 1pt, fill: rgb(one.colour), weight: if one.bold { 700 } else { 400 })
  set text(dir: if one.right_to_left { rtl } else { ltr })
  context {
    let width = measure(one.text).width
    let x = one.x * 1pt - width * (start: 0, middle: 0.5, end: 1).at(one.anchor)
    place(top + left, dx: x, dy: one.y * 1pt, block(width: width + 0.01pt, one.text))
  }
}
"""


@dataclass(frozen=True)
class Label:
    """A line of text on the baseline `y`. The `anchor` says what is at `x`: its left end, middle or right end."""

    text: str
    x: float
    y: float
    size: float
    colour: str
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "start"
    right_to_left: bool = False


class Measures(NamedTuple):
    """The width of each line as a multiple of its type size, and the characters that no font has."""

    widths: list[float]
    missing: set[str]


def measure(lines: Sequence[tuple[str, bool]], fonts: Sequence[str]) -> Measures:
    """Measure lines, each bold or not. One that lacks a font gets the room that it needs on a machine with that."""
    characters = sorted({character for line, _ in lines for character in line if not character.isascii()})
    inputs = {"data": json.dumps([fonts, lines, characters])}
    widths, lacking = json.loads(typst.query(_MEASURE, "<measures>", field="value", one=True, sys_inputs=inputs))
    missing = set(lacking)
    least = [cell_len(line) / 2 if missing.intersection(line) else 0 for line, _ in lines]
    return Measures(list(map(max, widths, least)), missing)


def printed(
    title: str,
    fonts: Sequence[str],
    shapes: bytes,
    labels: Sequence[Label],
    kind: Literal["pdf", "png"],
    dots_per_inch: float | None = None,
) -> bytes:
    """Return the labels printed over an SVG of shapes."""
    data = json.dumps([title, fonts, shapes.decode(), list(map(asdict, labels))])
    return typst.compile(_PAGE, format=kind, ppi=dots_per_inch, sys_inputs={"data": data})
