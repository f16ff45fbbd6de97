"""The map as a PDF the size of the figure, with its fonts embedded."""

from conspectus.export.pictures.drawing import draw
from conspectus.topics import MapData


def render_map(topic_map: MapData) -> bytes:
    """Return the figure."""
    return draw(topic_map, "pdf")
