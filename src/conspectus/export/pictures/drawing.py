"""Drawing the graph with the Graphviz that pygraphviz holds."""

import logging
import os
import tempfile
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from pygraphviz import AGraph

from conspectus.export.pictures import dot
from conspectus.topics import MapData

STANDARD_ERROR = 2

_log = logging.getLogger(__name__)
_one_at_a_time = threading.Lock()  # Graphviz keeps its state in globals.


def draw(topic_map: MapData, kind: str, **settings: object) -> bytes:
    """Return the figure in one of Graphviz's output formats, with any further graph attributes."""
    # Graphs are parsed from source, because pygraphviz 2.0 crashes on a graph label that is set as an attribute.
    source = dot.render_map(topic_map).decode()
    with _one_at_a_time, _remarks_logged():
        graph = AGraph(string=source)
        _even_columns(graph, trial=AGraph(string=source))
        graph.graph_attr.update(settings)
        return bytes(graph.draw(format=kind, prog="dot"))


def _even_columns(graph: AGraph, trial: AGraph) -> None:
    """Give the boxes of a column one width, as a trial layout measures it, so that no link passes between them."""
    trial.layout("dot")
    columns = defaultdict(list)
    for node in trial.nodes():
        columns[round(float(node.attr["pos"].split(",")[0]))].append(node)
    for nodes in columns.values():
        graph.add_nodes_from(map(str, nodes), width=max(float(node.attr["width"]) for node in nodes))


@contextmanager
def _remarks_logged() -> Iterator[None]:
    """Log what the C libraries print. Their Fontconfig warns of harmless settings that are newer than itself."""
    with tempfile.TemporaryFile() as remarks:
        original = os.dup(STANDARD_ERROR)
        os.dup2(remarks.fileno(), STANDARD_ERROR)
        try:
            yield
        finally:
            os.dup2(original, STANDARD_ERROR)
            os.close(original)
            remarks.seek(0)
            for line in remarks.read().decode(errors="replace").splitlines():
                _log.log(logging.DEBUG if line.startswith("Fontconfig warning") else logging.WARNING, "%s", line)
