"""The map as SVG, whose text stays text that a drawing program can edit."""

from conspectus.export.pictures.drawing import draw
from conspectus.topics import MapData


def render_map(topic_map: MapData) -> bytes:
    """Return the figure."""
    return draw(topic_map, "svg")
