"""The map as a PDF the size of the figure, with its fonts embedded."""

from conspectus.export.pictures import svg, typesetting
from conspectus.export.pictures.figure import Figure
from conspectus.topics import MapData


def render_map(topic_map: MapData) -> bytes:
    """Return the figure."""
    figure = Figure(topic_map, is_printed=True)
    return typesetting.printed(figure.title, figure.fonts, svg.shapes(figure), figure.labels(), "pdf")
