"""The figure of trends: a small chart for each topic, with its share of each period's documents."""

from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from conspectus.answers.chance import FEWEST, intervals
from conspectus.answers.shares import MARKS, TRENDS, Shares
from conspectus.export.pictures import fonts
from conspectus.export.pictures.canvas import Canvas, add
from conspectus.export.pictures.layout import MARGIN
from conspectus.export.pictures.lines import broken
from conspectus.export.pictures.shares import (
    LEADING,
    MARK,
    SMALL_TYPE,
    TYPE,
    Place,
    add_mark,
    footnotes,
    joined,
    name_label,
    percent,
    places,
)
from conspectus.export.pictures.style import INK, MUTED
from conspectus.export.pictures.typesetting import Label
from conspectus.export.wording import name_of, shown, title_of

COLUMNS, WIDTH, HEIGHT, AXIS, GAP = 4, 94, 42, 20, 14
SCALES = (0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0)
MOST_ABOVE = 2.5  # Times the highest share, an interval is cut off.
MOST_DOTS = 31
RULE = "#c4c9d2"


def render(shares: Shares, suffix: str) -> bytes:
    """Return the figure as SVG, PDF or PNG."""
    field, topics = shown(shares.field), list(places(shares))
    canvas = Canvas(shares.topic_map, f"{title_of(shares.topic_map)}: trends by {field}", suffix, [field])
    names = [broken(name_of(one.topic), fonts.east_asian_language(shares.topic_map)) for one in topics]
    widest = max(canvas.widths([(line, True) for own in names for line in own]), default=0) * TYPE
    step, y = max(AXIS + WIDTH, widest) + GAP, float(MARGIN)
    for start in range(0, len(topics), COLUMNS):
        y += LEADING * max(map(len, names[start : start + COLUMNS]))
        for column, (place, lines) in enumerate(zip(topics[start : start + COLUMNS], names[start:], strict=False)):
            for number, line in enumerate(reversed(lines)):
                canvas.write(name_label(line, MARGIN + column * step, y - number * LEADING, place))
            _add_findings(canvas, shares, place, MARGIN + column * step, y + LEADING)
            _add_chart(canvas, shares, place, MARGIN + column * step + AXIS, y + 2 * LEADING)
        y += 3 * LEADING + HEIGHT + GAP / 2
    has_rings = shares.totals[~_is_on_the_line(shares)].any()
    caption = [
        f"Each topic's share of the documents of each period of “{field}”, with Wilson's 95% interval.",
        "The scales differ, and cut off what lies above them."
        + (f" A ring is a period with under {FEWEST} documents." if has_rings else ""),
        *footnotes(shares, "period"),
    ]
    return canvas.finished(MARGIN + min(len(topics), COLUMNS) * step - GAP, y - GAP / 2, caption)


def _is_on_the_line(shares: Shares) -> NDArray[np.bool_]:
    return shares.totals >= (FEWEST if (shares.totals >= FEWEST).sum() > 1 else 1)


def _add_findings(canvas: Canvas, shares: Shares, place: Place, x: float, y: float) -> None:
    """Beside the count stands the trend, or else the period of the surest mark."""
    canvas.write(Label(f"n = {shares.counts[place.row].sum():,}", x, y, SMALL_TYPE, MUTED))
    signs, chances = (own[place.row] for own in shares.differences)
    at = int(np.where(signs != 0, chances, np.inf).argmin())
    peak = f"{MARKS[signs[at]]} in {shares.groups[at].label}" if signs[at] else ""
    if finding := TRENDS.get(shares.drifts[0][place.row], peak):
        canvas.write(Label(finding, x + AXIS + WIDTH, y, SMALL_TYPE, INK, anchor="end"))


def _add_chart(canvas: Canvas, shares: Shares, place: Place, left: float, top: float) -> None:
    """A period of very few documents does not set the scale, and is a ring apart from the line."""
    counts, totals, group = shares.counts[place.row], shares.totals, add(canvas.root, "g")
    is_drawn, values = _is_on_the_line(shares), shares.values[place.row]
    low, high = intervals(counts, totals)
    scale = next(one for one in SCALES if one >= min(high[is_drawn].max(), MOST_ABOVE * values[is_drawn].max(), 1))
    xs = left + WIDTH * (np.arange(len(totals)) + 0.5) / len(totals)
    ys, lows, highs = (top + HEIGHT * (1 - np.minimum(own / scale, 1)) for own in (values, low, high))
    for y, share in ((top, scale), (top + HEIGHT, 0)):
        add(group, "path", d=f"M{left:.1f} {y:.1f}h{WIDTH}", stroke=RULE, stroke_width=0.4)
        canvas.write(Label(percent(share), left - 2, y + 2.2, SMALL_TYPE, MUTED, anchor="end"), group)
    for run in (list(own) for is_on, own in groupby(range(len(totals)), is_drawn.__getitem__) if is_on):
        band = [*zip(xs[run], lows[run], strict=True), *zip(xs[run[::-1]], highs[run[::-1]], strict=True)]
        add(group, "polygon", points=joined(band), fill=place.colours[0], stroke=place.colours[0], stroke_width=1.2)
        line = joined(list(zip(xs[run], ys[run], strict=True)))
        add(group, "polyline", points=line, fill="none", stroke=place.colours[1], stroke_width=1.1)
        for at in run if len(totals) <= MOST_DOTS or not run[1:] else ():
            add(group, "circle", cx=float(xs[at]), cy=float(ys[at]), r=1.1, fill=place.colours[1])
    for at in np.flatnonzero(~is_drawn & (totals > 0)).tolist():
        add(
            group,
            "circle",
            cx=float(xs[at]),
            cy=float(ys[at]),
            r=1.1,
            fill="none",
            stroke=place.colours[1],
            stroke_width=0.4,
        )
    signs = shares.differences[0][place.row]
    for at in np.flatnonzero(signs).tolist():
        add_mark(group, xs[at], ys[at] - 2 * MARK, signs[at])
    _add_periods(canvas, shares, left, top + HEIGHT + LEADING)


def _add_periods(canvas: Canvas, shares: Shares, left: float, y: float) -> None:
    canvas.write(Label(shares.groups[0].label, left, y, SMALL_TYPE, MUTED))
    if shares.groups[1:]:
        canvas.write(Label(shares.groups[-1].label, left + WIDTH, y, SMALL_TYPE, MUTED, anchor="end"))
