"""The map as SVG, whose text stays text that a drawing program can edit."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from conspectus.export.pictures import style
from conspectus.export.pictures.layout import COUNT_TYPE, LEADING, MARGIN, PADDING_X, Box, lay_out
from conspectus.export.wording import title_of
from conspectus.topics import MapData

INK, MUTED = "#191e28", "#454d5c"
CAPTION_LEADING = 1.3
BASELINE, AVERAGE_LETTER = 0.35, 0.55  # As multiples of the type size; the baseline is below a line's middle.


def render_map(topic_map: MapData) -> bytes:
    """Return the figure."""
    boxes, caption = lay_out(topic_map), style.caption(topic_map)
    right = max([max(map(len, caption)) * AVERAGE_LETTER * style.CAPTION_TYPE, *(box.x + box.width for box in boxes)])
    bottom = max((box.y + box.height / 2 for box in boxes), default=0) + 2.2 * style.CAPTION_TYPE
    baselines = [bottom + number * CAPTION_LEADING * style.CAPTION_TYPE for number in range(len(caption))]
    figure = _sheet(title_of(topic_map), round(right + MARGIN), round(baselines[-1] + MARGIN))
    links = _add(figure, "g", id="links", fill="none")
    for box in boxes:
        for upper in box.broader:
            _add_link(links, upper, box)
        _add_topic(figure, box)
    for line, y in zip(caption, baselines, strict=True):
        _add(figure, "text", line, x=MARGIN, y=y, font_size=style.CAPTION_TYPE, fill=MUTED)
    indent(figure)
    return bytes(tostring(figure, encoding="utf-8", xml_declaration=True)) + b"\n"


def _sheet(title: str, width: int, height: int) -> Element:
    fonts = ", ".join([*style.FONTS, "sans-serif"])
    size = {"width": f"{width}pt", "height": f"{height}pt", "viewBox": f"0 0 {width} {height}"}
    figure = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", **size, "font-family": fonts, "fill": INK})
    _add(figure, "title", title)
    _add(figure, "rect", width=width, height=height, fill="#ffffff")
    return figure


def _add_link(links: Element, upper: Box, lower: Box) -> None:
    x1, y1, x2, y2 = (round(value, 1) for value in (upper.x + upper.width, upper.y, lower.x, lower.y))
    middle = round((x1 + x2) / 2, 1)
    curve = f"M{x1} {y1}C{middle} {y1} {middle} {y2} {x2} {y2}"
    dashes = "none" if upper is lower.broader[0] else "2 2"
    _add(links, "path", d=curve, stroke=upper.colours[1], stroke_width=0.8, stroke_dasharray=dashes)


def _add_topic(figure: Element, box: Box) -> None:
    (fill, stroke), size = box.colours, box.type_size
    group = _add(figure, "g", font_size=size)
    paint: dict[str, str | float] = {"fill": fill, "stroke": stroke, "stroke_width": 0.5}
    _add(group, "rect", x=box.x, y=box.y - box.height / 2, width=box.width, height=box.height, rx=3.5, **paint)
    for number, line in enumerate(box.lines):
        y = box.y + ((number - (len(box.lines) - 1) / 2) * LEADING + BASELINE) * size
        _add(group, "text", line, x=box.x + PADDING_X, y=y, font_weight="normal" if box.depth else "bold")
    x, y = box.x + box.width - PADDING_X, box.y + BASELINE * size
    _add(group, "text", box.count, x=x, y=y, font_size=size * COUNT_TYPE, text_anchor="end", fill=MUTED)


def _add(parent: Element, tag: str, text: str | None = None, /, **attributes: str | float) -> Element:
    written = {name: f"{value:.1f}" if isinstance(value, float) else str(value) for name, value in attributes.items()}
    element = SubElement(parent, tag, {name.replace("_", "-"): value for name, value in written.items()})
    element.text = text
    return element
