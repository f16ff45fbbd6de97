"""A topic graph and a teacher's advice as bytes for the workspace: NumPy's archive of arrays, which holds no code."""

import io
from dataclasses import fields
from typing import Any

import numpy as np

from conspectus.learning.online_dagger import Advice
from conspectus.maps.graph import TopicGraph

TRAIT = "trait "


def packed(graph: TopicGraph) -> bytes:
    """Return a graph as bytes."""
    own = {field.name: getattr(graph, field.name) for field in fields(graph)}
    traits = {TRAIT + name: values for name, values in own.pop("traits").items()}
    return _bytes({name: values for name, values in own.items() if values is not None} | traits)


def unpacked(content: bytes) -> TopicGraph:
    """Return the graph that was packed."""
    own = _arrays(content)
    traits = {name.removeprefix(TRAIT): own.pop(name) for name in list(own) if name.startswith(TRAIT)}
    return TopicGraph(names=own.pop("names").tolist(), traits=traits, **own)


def packed_advice(advice: Advice) -> bytes:
    """Return one piece of advice as bytes."""
    return _bytes(advice._asdict())


def unpacked_advice(content: bytes) -> Advice:
    """Return the advice that was packed."""
    own = _arrays(content)
    return Advice(weight=float(own.pop("weight")), **own)


def _bytes(arrays: dict[str, Any]) -> bytes:
    np.savez_compressed(buffer := io.BytesIO(), **arrays)
    return buffer.getvalue()


def _arrays(content: bytes) -> dict[str, Any]:
    return dict(np.load(io.BytesIO(content), allow_pickle=False))
