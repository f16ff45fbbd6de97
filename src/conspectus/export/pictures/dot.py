"""The map in Graphviz's language: a layered graph from left to right, with counts and type sized by them."""

import math
import textwrap
from collections.abc import Iterator
from itertools import cycle

from conspectus.export.outline import outline, size, unplaced, walk
from conspectus.export.wording import counted, one_line
from conspectus.topics import MapData

FONT = "Arial,Helvetica,sans-serif"
SMALLEST_TYPE, LARGEST_TYPE = 9, 14  # Points.
LINE_LENGTH = 30  # Characters. Three levels then fit across a page.
# A fill and a line colour for each tree, in the order of the page's hues. All take black text, also printed in grey.
COLOURS = (
    ("#dfecfd", "#6f9bd1"),
    ("#d9f3e6", "#59ab8a"),
    ("#fde5d8", "#cd8863"),
    ("#efe5fb", "#a78ac8"),
    ("#d5f2f5", "#44a9b4"),
    ("#fee3e6", "#cd818e"),
    ("#e6f0d8", "#8aa361"),
    ("#e6e9fe", "#8d92d3"),
    ("#f7e9d3", "#b89453"),
    ("#f9e3f2", "#bf83ae"),
)
_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "&": "&amp;"})


def render_map(topic_map: MapData) -> bytes:
    """Return the graph's source, to be restyled and drawn elsewhere."""
    statements = [
        "graph [rankdir=LR, nodesep=0.07, ranksep=0.45, pad=0.1]",
        f'graph [label="{_caption(topic_map)}", labeljust=l, fontname="{FONT}", fontsize=8, fontcolor="#555555"]',
        f'node [shape=box, style="rounded,filled", fontname="{FONT}", height=0.22, margin="0.1,0.04"]',
        "edge [arrowhead=none, tailport=e, headport=w]",
        *_topics(topic_map),
    ]
    return ("digraph map {\n" + "".join(f"  {statement};\n" for statement in statements) + "}\n").encode()


def _topics(topic_map: MapData) -> Iterator[str]:
    nodes = {topic.id: f"topic{position}" for position, topic in enumerate(topic_map.topics, 1)}
    largest = max([1, *(len(topic.documents) for topic in topic_map.topics)])
    for tree, (fill, line) in zip(outline(topic_map), cycle(COLOURS)):
        for topic in (entry.topic for _, entry in walk((tree,)) if not entry.repeated):
            node, count = nodes[topic.id], len(topic.documents)
            points = SMALLEST_TYPE + (LARGEST_TYPE - SMALLEST_TYPE) * math.sqrt(count / largest)
            style = f'fontsize={points:.1f}, fillcolor="{fill}", color="{line}"'
            yield f'{node} [label="{_wrapped(topic.name)} ({count:,})", {style}]'
            yield from (f'{nodes[id_]} -> {node} [color="{line}"]' for id_ in topic.broader if id_ in nodes)


def _wrapped(name: str) -> str:
    """Return the name in even lines, escaped: Graphviz reads backslash codes and HTML entities in any label."""
    name = one_line(name)
    width = LINE_LENGTH if len(name) <= LINE_LENGTH else min(LINE_LENGTH, len(name) * 2 // 3)
    return r"\n".join(line.translate(_ESCAPES) for line in textwrap.wrap(name, width))


def _caption(topic_map: MapData) -> str:
    left = len(unplaced(topic_map))
    return rf"\n{size(topic_map)}" + (f"; {counted(left, 'document')} under no topic" if left else "")
