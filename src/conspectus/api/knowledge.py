"""Building, downloading and describing packs."""

from pathlib import Path
from typing import Any

from conspectus.files import PathLike
from conspectus.knowledge.building import build_pack
from conspectus.knowledge.packs import schema
from conspectus.knowledge.packs.reading import Pack

__all__ = ["build_pack", "describe_pack"]


def describe_pack(path: PathLike) -> dict[str, Any]:
    """Return what a pack holds and what it was built from."""
    with Pack(path) as pack:
        facts = pack.facts
    return {
        **{name: facts[name] for name in ("name", "kind", "language", "credit")},
        **facts["counts"],
        "sources": facts.get("sources", []),
        "bytes": Path(path).stat().st_size,
        "format": schema.FORMAT,
        "conspectus": facts["conspectus"],
    }
