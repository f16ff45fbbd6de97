"""All that a figure shows, in its place: the boxes, their labels and the caption."""

import logging
from collections.abc import Iterator

from conspectus.export.languages import is_right_to_left
from conspectus.export.pictures import fonts, style, typesetting
from conspectus.export.pictures.layout import COUNT_TYPE, LEADING, MARGIN, PADDING_X, Box, coloured_trees, place
from conspectus.export.pictures.typesetting import Label
from conspectus.export.wording import title_of
from conspectus.topics import MapData

INK, MUTED = "#191e28", "#454d5c"
CAPTION_LEADING = 1.3
BASELINE, AVERAGE_LETTER = 0.35, 0.55  # As multiples of the type size; the baseline is below a line's middle.

log = logging.getLogger(__name__)


class Figure:
    """A map laid out. A missing font is warned of, and also named in the caption of a figure that `is_printed` here."""

    def __init__(self, topic_map: MapData, *, is_printed: bool) -> None:
        self.title, self.fonts, self.boxes = title_of(topic_map), fonts.families(topic_map), coloured_trees(topic_map)
        lines = [(line, not box.depth) for box in self.boxes for line in box.lines]
        widths, missing = typesetting.measure(lines, self.fonts)
        place(self.boxes, widths)
        advice = fonts.advice(missing)
        for sentence in advice:
            log.warning("The figure %s empty boxes. %s", "has" if is_printed else "may show", sentence)
        caption = style.caption(topic_map) + (advice if is_printed else [])
        bottom = max((box.y + box.height / 2 for box in self.boxes), default=0) + 2.2 * style.CAPTION_TYPE
        self.caption = [
            Label(line, MARGIN, bottom + number * CAPTION_LEADING * style.CAPTION_TYPE, style.CAPTION_TYPE, MUTED)
            for number, line in enumerate(caption)
        ]
        caption_width = max(map(len, caption)) * AVERAGE_LETTER * style.CAPTION_TYPE
        self.width = round(max([caption_width, *(box.x + box.width for box in self.boxes)]) + MARGIN)
        self.height = round(self.caption[-1].y + MARGIN)

    def labels(self) -> list[Label]:
        """Return all the text, in reading order."""
        return [label for box in self.boxes for label in labels_of(box)] + self.caption


def labels_of(box: Box) -> Iterator[Label]:
    """Yield the lines of a box's name, which are flush right if they are read from there, and then its count."""
    size, leftward = box.type_size, is_right_to_left(box.topic.name)
    x = box.x + PADDING_X + (box.name_width if leftward else 0)
    for number, line in enumerate(box.lines):
        y = box.y + ((number - (len(box.lines) - 1) / 2) * LEADING + BASELINE) * size
        yield Label(line, x, y, size, INK, not box.depth, "end" if leftward else "start", leftward)
    yield Label(
        box.count, box.x + box.width - PADDING_X, box.y + BASELINE * size, size * COUNT_TYPE, MUTED, anchor="end"
    )
