"""The map as a PNG image for print."""

from conspectus.export.pictures import svg, typesetting
from conspectus.export.wording import title_of
from conspectus.topics import MapData

PRINT_DPI = 300


def render_map(topic_map: MapData) -> bytes:
    """Return the figure."""
    return typesetting.convert(svg.render_map(topic_map), title_of(topic_map), "png", PRINT_DPI)
