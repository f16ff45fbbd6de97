"""The record of its corrections that a map carries, so that a rebuild can keep them."""

from typing import Any

from conspectus.topics import MapData

KEY = "corrections"


def corrections_of(topic_map: MapData) -> list[dict[str, Any]]:
    """Return a map's corrections, oldest first."""
    listed = topic_map.extra.get(KEY)
    return [one for one in listed if isinstance(one, dict)] if isinstance(listed, list) else []


def former_names(topic_map: MapData) -> dict[str, str]:
    """Return the name that each renamed topic had at first, by its id."""
    renamings = (one for one in reversed(corrections_of(topic_map)) if one.get("kind") == "rename")
    return {str(one.get("topic")): one["was"] for one in renamings if isinstance(one.get("was"), str)}
