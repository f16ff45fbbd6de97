"""How the commands speak of packs."""

from collections.abc import Mapping
from typing import Any


def written(path: str, facts: Mapping[str, Any]) -> str:
    """Return the remark that ends a build."""
    categories = f" and {facts['categories']:,} categories" if facts["kind"] == "wiki" else ""
    return f"Wrote {path} ({size(facts['bytes'])}) with {facts['concepts']:,} concepts{categories}."


def listing(facts: Mapping[str, Any]) -> str:
    """Return a pack's description, one fact a line."""
    shown = {**facts, "size": size(facts["bytes"]), "bytes": None, "sources": ", ".join(facts["sources"])}
    return "\n".join(
        f"{name.capitalize():12}{value:{',' if isinstance(value, int) else ''}}"
        for name, value in shown.items()
        if value
    )


def size(count: int) -> str:
    """Return a number of bytes as a person says it."""
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{max(count / 1e6, 0.1):.{int(count < 1e7)}f} MB"


def duration(seconds: float) -> str:
    """Return a rough time as a person says it."""
    if seconds < 90:
        return "a minute"
    return f"{seconds / 3600:.0f} hours" if seconds >= 7200 else f"{seconds / 60:.0f} minutes"
