"""The map as a PNG image for print."""

from conspectus.export.pictures import svg, typesetting
from conspectus.export.pictures.figure import Figure
from conspectus.topics import MapData

PRINT_DPI = 300


def render_map(topic_map: MapData) -> bytes:
    """Return the figure."""
    figure = Figure(topic_map, is_printed=True)
    return typesetting.printed(figure.title, figure.fonts, svg.shapes(figure), figure.labels(), "png", PRINT_DPI)
