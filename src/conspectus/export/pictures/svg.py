"""The map as SVG, whose text stays text that a drawing program can edit."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from conspectus.export.languages import from_the_right, map_language
from conspectus.export.pictures.figure import Figure, labels_of
from conspectus.export.pictures.layout import Box
from conspectus.export.pictures.typesetting import Label
from conspectus.topics import MapData


def render_map(topic_map: MapData) -> bytes:
    """Return the figure."""
    figure = Figure(topic_map, is_printed=False)
    sheet, groups = _drawn(figure)
    if language := map_language(topic_map):
        sheet.set("xml:lang", language)
    for box, group in zip(figure.boxes, groups, strict=True):
        for label in labels_of(box):
            _add_label(group, label)
    for label in figure.caption:
        _add_label(sheet, label)
    return _written(sheet)


def shapes(figure: Figure) -> bytes:
    """Return the figure without its text."""
    return _written(_drawn(figure)[0])


def _drawn(figure: Figure) -> tuple[Element, list[Element]]:
    """Return the sheet with its shapes, and each box's group on it."""
    width, height, fonts = figure.width, figure.height, ", ".join([*figure.fonts, "sans-serif"])
    size = {"width": f"{width}pt", "height": f"{height}pt", "viewBox": f"0 0 {width} {height}"}
    sheet = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", **size, "font-family": fonts})
    _add(sheet, "title", figure.title)
    _add(sheet, "rect", width=width, height=height, fill="#ffffff")
    links = _add(sheet, "g", id="links", fill="none")
    for box in figure.boxes:
        for upper in box.broader:
            _add_link(links, upper, box)
    return sheet, [_add_box(sheet, box) for box in figure.boxes]


def _written(sheet: Element) -> bytes:
    indent(sheet)
    return bytes(tostring(sheet, encoding="utf-8", xml_declaration=True)) + b"\n"


def _add_link(links: Element, upper: Box, lower: Box) -> None:
    x1, y1, x2, y2 = (round(value, 1) for value in (upper.x + upper.width, upper.y, lower.x, lower.y))
    middle = round((x1 + x2) / 2, 1)
    curve = f"M{x1} {y1}C{middle} {y1} {middle} {y2} {x2} {y2}"
    dashes = "none" if upper is lower.broader[0] else "2 2"
    _add(links, "path", d=curve, stroke=upper.colours[1], stroke_width=0.8, stroke_dasharray=dashes)


def _add_box(sheet: Element, box: Box) -> Element:
    group, (fill, stroke) = _add(sheet, "g"), box.colours
    paint: dict[str, str | float] = {"fill": fill, "stroke": stroke, "stroke_width": 0.5}
    _add(group, "rect", x=box.x, y=box.y - box.height / 2, width=box.width, height=box.height, rx=3.5, **paint)
    return group


def _add_label(parent: Element, label: Label) -> None:
    # Programs disagree on the attribute `direction`, and all follow Unicode's own marks.
    text = from_the_right(label.text) if label.right_to_left else label.text
    type_: dict[str, str | float] = {"font_size": label.size, "font_weight": "bold" if label.bold else "normal"}
    _add(parent, "text", text, x=label.x, y=label.y, text_anchor=label.anchor, fill=label.colour, **type_)


def _add(parent: Element, tag: str, text: str | None = None, /, **attributes: str | float) -> Element:
    written = {name: f"{value:.1f}" if isinstance(value, float) else str(value) for name, value in attributes.items()}
    element = SubElement(parent, tag, {name.replace("_", "-"): value for name, value in written.items()})
    element.text = text
    return element
