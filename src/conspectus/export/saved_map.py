"""The map as JSON, which can be loaded again."""

import json
import math
from collections.abc import Mapping
from typing import Any

from conspectus.topics import MapData


def render_map(topic_map: MapData) -> bytes:
    """Return the whole map as JSON."""
    return (json_text(topic_map, indent=1) + "\n").encode(errors="replace")


def json_text(topic_map: MapData, *, indent: int | None = None) -> str:
    """Return the map as strict JSON. A field that JSON has no type for, such as a date, becomes its text."""
    return json.dumps(_finite(topic_map.to_json()), ensure_ascii=False, indent=indent, default=str)


def _finite(value: Any) -> Any:
    """Put null in place of NaN and infinity, which Python would write and no other parser reads."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): _finite(item) for key, item in value.items()}
    return value
