"""The map as JSON, which can be loaded again."""

import io
import json
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from conspectus.data.topics import MapData


def render_map(topic_map: MapData) -> bytes:
    """Return the whole map as strict JSON, with a line for each topic and each document."""
    return joined(pieces(topic_map))


def pieces(topic_map: MapData) -> Iterator[bytes]:
    """Yield the same, piece by piece."""
    return json_pieces(topic_map.to_json())


def json_pieces(data: Mapping[str, Any]) -> Iterator[bytes]:
    """Yield those of a map in its JSON form."""
    for number, (key, value) in enumerate(data.items()):
        yield (b",\n" if number else b"{") + _encoded(key) + b": "
        yield from _listed(value) if value and isinstance(value, list) else [_encoded(value)]
    yield b"}\n"


def joined(parts: Iterable[bytes]) -> bytes:
    """Return the pieces as one, which `bytes.join` would hold twice."""
    output = io.BytesIO()
    output.writelines(parts)
    return output.getvalue()


def json_text(topic_map: MapData) -> str:
    """Return the whole map as text."""
    return render_map(topic_map).decode()


def _listed(items: list[Any]) -> Iterator[bytes]:
    for number, item in enumerate(items):
        yield (b",\n " if number else b"[\n ") + _encoded(item)
    yield b"\n]"


def _encoded(value: Any) -> bytes:
    """A field that JSON has no type for, such as a date, becomes its text."""
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError):
        text = json.dumps(_finite(value), ensure_ascii=False, default=str)
    return text.encode(errors="replace")


def _finite(value: Any) -> Any:
    """Put null in place of NaN and infinity, which Python would write and no other parser reads."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): _finite(item) for key, item in value.items()}
    return value
