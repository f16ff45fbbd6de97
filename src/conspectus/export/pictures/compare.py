"""The figure of a comparison: a table of shares, shaded by their size."""

from dataclasses import replace

import numpy as np

from conspectus.answers.groups import Group
from conspectus.answers.shares import Shares
from conspectus.export.languages import is_right_to_left
from conspectus.export.pictures import fonts
from conspectus.export.pictures.canvas import Canvas, add
from conspectus.export.pictures.layout import MARGIN
from conspectus.export.pictures.lines import broken
from conspectus.export.pictures.shares import (
    LEADING,
    SMALL_TYPE,
    TYPE,
    add_mark,
    footnotes,
    name_label,
    percent,
    places,
)
from conspectus.export.pictures.style import BASELINE, INK, MUTED
from conspectus.export.pictures.typesetting import Label
from conspectus.export.wording import counted, name_of, shown, title_of

MOST_COLUMNS, MOST_IN_ORDER = 12, 31
ROW, NARROWEST, INDENT, PADDING = 12.5, 33, 8, 6
HEADING_LENGTH, LONGEST_HEADING = 12, 50
SHADE, DARKEST = "#4a86cf", 0.7


def render(shares: Shares, suffix: str) -> bytes:
    """Return the figure as SVG, PDF or PNG."""
    (drawn, signs), field, topics = _readable(shares), shown(shares.field), list(places(shares))
    language = fonts.east_asian_language(shares.topic_map)
    headings = [broken(_cut(shown(group.label)), language, HEADING_LENGTH) for group in drawn.groups]
    texts = [field, *(line for own in headings for line in own)]
    canvas = Canvas(shares.topic_map, f"{title_of(shares.topic_map)}: topics by {field}", suffix, texts)
    names = canvas.widths([(_cut(name_of(one.topic)), not one.depth) for one in topics])
    left = (
        MARGIN
        + PADDING
        + max((TYPE * own + INDENT * one.depth for own, one in zip(names, topics, strict=True)), default=0)
    )
    width = max(NARROWEST, TYPE * max(canvas.widths([(line, True) for line in texts[1:]]), default=0) + PADDING)
    top = MARGIN + LEADING * (max(map(len, headings)) + 1.5)
    for column, (group, lines) in enumerate(zip(drawn.groups, headings, strict=True)):
        _add_heading(canvas, group, lines, left + (column + 0.5) * width, top - LEADING / 2)
    highest = max(drawn.values.max(initial=0), 1e-9)
    for number, place in enumerate(topics):
        y, row = top + (number + 0.5) * ROW, add(canvas.root, "g")
        canvas.write(
            name_label(_cut(name_of(place.topic)), MARGIN + INDENT * place.depth, y + BASELINE * TYPE, place), row
        )
        for column in np.flatnonzero(drawn.totals).tolist():
            x, share = left + column * width, drawn.values[place.row, column]
            shade = f"{DARKEST * np.sqrt(share / highest) ** 1.5:.2f}"
            add(
                row,
                "rect",
                x=x + 0.4,
                y=y - ROW / 2 + 0.4,
                width=width - 0.8,
                height=ROW - 0.8,
                fill=SHADE,
                opacity=shade,
            )
            sign = signs[place.row, column]
            canvas.write(
                Label(percent(share), x + width / 2 + 6, y + BASELINE * TYPE, TYPE, INK, bool(sign), "end"), row
            )
            if sign:
                add_mark(row, x + width / 2 + 11, y, sign)
    caption = [f"Each topic's share of the documents in each group of “{field}”.", *footnotes(shares, "group")]
    return canvas.finished(left + len(headings) * width, top + len(topics) * ROW, caption)


def _readable(shares: Shares) -> tuple[Shares, np.ndarray]:
    """Return as many groups as fit a page, and their marks: those with a mark, the largest, and the rest as one."""
    signs, groups = shares.differences[0], shares.groups
    if len(groups) <= (MOST_IN_ORDER if groups[0].span else MOST_COLUMNS):
        return shares, signs
    ranked = sorted(range(len(groups)), key=lambda at: (not (signs[:, at] > 0).any(), -shares.totals[at]))
    kept, rest = sorted(ranked[: MOST_COLUMNS - 1]), ranked[MOST_COLUMNS - 1 :]
    other = Group(counted(len(rest), "other"), sorted({place for at in rest for place in groups[at].documents}))
    return replace(shares, groups=[*(groups[at] for at in kept), other]), np.pad(signs[:, kept], ((0, 0), (0, 1)))


def _add_heading(canvas: Canvas, group: Group, lines: list[str], x: float, bottom: float) -> None:
    for number, line in enumerate(lines):
        y = bottom - (len(lines) - number) * LEADING
        canvas.write(Label(line, x, y, TYPE, INK, True, "middle", is_right_to_left(group.label)))
    canvas.write(Label(f"n = {len(group.documents):,}", x, bottom, SMALL_TYPE, MUTED, anchor="middle"))


def _cut(text: str) -> str:
    return f"{text[:LONGEST_HEADING]}…" if text[LONGEST_HEADING:] else text
