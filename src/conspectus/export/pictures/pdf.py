"""The map as a PDF the size of the figure, with its fonts embedded."""

from conspectus.export.pictures import svg, typesetting
from conspectus.export.wording import title_of
from conspectus.topics import MapData


def render_map(topic_map: MapData) -> bytes:
    """Return the figure."""
    return typesetting.convert(svg.render_map(topic_map), title_of(topic_map), "pdf")
