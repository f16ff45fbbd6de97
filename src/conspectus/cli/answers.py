"""What the commands that question a saved map share."""

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

from conspectus.cli import outputs as writing
from conspectus.cli import terminal
from conspectus.errors import InputError
from conspectus.export.views import SUFFIXES, View

if TYPE_CHECKING:
    from conspectus.answers.shares import Shares
    from conspectus.api.maps import TopicMap

Command = Callable[..., None]
BARS = "▁▂▃▄▅▆▇█"
MOST_BARS = 20  # More would wrap.

saved_map = click.argument("saved", metavar="MAP")
topics = click.option("--topics", metavar="N", type=click.IntRange(1, 400), help="Take only the map's first N topics.")
period = click.option(
    "--period",
    type=click.Choice(["day", "week", "month", "quarter", "year"], case_sensitive=False),
    help="What dates are counted by. By default their span decides.",
)
day_first = click.option(
    "--day-first/--month-first", default=None, help="What 03/04/2025 means, where no date of the field tells."
)


def options(view: str) -> Callable[[Command], Command]:
    """Give a command MAP, `-o` and `--topics`."""
    return lambda command: saved_map(writing.option(SUFFIXES[view])(topics(command)))


def loaded(path: str, count: int | None) -> "TopicMap":
    """Return the first topics of a saved map."""
    from conspectus.api import maps, reading

    if not path.lower().endswith(".json") and not reading.is_saved_map(path):
        raise InputError(f"{path} is no saved map. Make one first: conspectus map INPUT -o map.json")
    return maps.converted(maps.load_map(path), count)


def answer(name: str, saved: str, outputs: Sequence[str], topics: int | None, **by: Any) -> None:
    """Write a view to each path. A pipe gets its table, and a terminal the gist of that."""
    view = View(loaded(saved, topics), name, **by)
    for path in outputs:
        view.save(path)
    if view.shares and (outputs or sys.stdout.isatty()):
        terminal.show(f"{_heading(view.shares)}\n{writing.table(_findings(view.shares))}")
    elif not outputs:
        writing.write_lines(view.table().lines(), (), _cells)
    if outputs:
        terminal.note(f"Wrote {', '.join(outputs)}")


def _cells(line: writing.Line) -> writing.Line:
    shown = {name: value for name, value in line.items() if name not in ("topic_id", "broader", "kind", "is_main")}
    return shown | ({"share": f"{line['share']:.0%}", "keyphrases": line["keyphrases"][:3]} if "share" in line else {})


def _heading(shares: "Shares") -> str:
    from conspectus.export.wording import counted, shown

    groups = shares.groups
    split = counted(len(groups), "period" if shares.is_over_time else "group")
    split += f", {groups[0].label} to {groups[-1].label}" if shares.is_over_time else ""
    return f"By {shown(shares.field)}: {split}"


def _findings(shares: "Shares") -> list[writing.Line]:
    """Return a line for each topic, with the groups in which it stands out."""
    from conspectus.answers.shares import MARKS, TRENDS
    from conspectus.export.pictures.shares import percent, places
    from conspectus.export.wording import name_of

    lines, values = list[writing.Line](), shares.values
    for topic, row, depth, _ in places(shares):
        signs, labels = shares.differences[0][row], [group.label for group in shares.groups]
        found = [f"{MARKS[signs[at]]} in {labels[at]} ({percent(values[row, at])})" for at in signs.nonzero()[0]]
        line: dict[str, Any] = {"topic": "  " * depth + name_of(topic), "count": len(topic.documents)}
        if shares.is_over_time:
            found[:0] = [TRENDS[sign]] if (sign := shares.drifts[0][row]) else []
            bars = (BARS[round(7 * one / (values[row].max() or 1))] for one in values[row])
            spark = "".join(bar if total else " " for bar, total in zip(bars, shares.totals, strict=True))
            line |= {} if spark[MOST_BARS:] else {"share": spark}
        lines.append(line | {"beyond chance": found})
    return lines
