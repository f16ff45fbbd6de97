"""The map as a PNG image for print."""

from conspectus.export.pictures.drawing import draw
from conspectus.topics import MapData

PRINT_DPI = 300


def render_map(topic_map: MapData) -> bytes:
    """Return the figure."""
    return draw(topic_map, "png", dpi=PRINT_DPI)
