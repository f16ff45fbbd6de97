"""Building, downloading and describing packs."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from conspectus import files
from conspectus.errors import OutputError
from conspectus.files import PathLike
from conspectus.knowledge.building import build_pack
from conspectus.knowledge.dumps import download, releases
from conspectus.knowledge.packs import schema
from conspectus.knowledge.packs.reading import Pack

__all__ = ["build_pack", "describe_pack", "download_pack", "plan_download"]


def plan_download(wiki: str, mirror: str | None = None) -> tuple[releases.Release, download.Cost]:
    """Return a wiki's newest dump and its cost, with nothing large fetched yet."""
    release = releases.find_release(releases.wiki_name(wiki), (mirror or releases.WIKIMEDIA).rstrip("/"))
    return release, download.cost(release)


def download_pack(release: releases.Release, output: PathLike, *, keep: bool = False) -> None:
    """Fetch a dump into a folder beside the pack, verify it, build the pack, and delete the dump unless `keep`."""
    files.check_writable(output)
    folder = Path(f"{output}.download")
    needed, free = download.cost(release).disk, shutil.disk_usage(folder.parent).free
    if needed > free and not folder.exists():  # A run that goes on has used part of the room already.
        raise OutputError(
            f"This needs about {needed / 1e9:.1f} GB, and {free / 1e9:.1f} GB are free. Give -o on another disk."
        )
    paths = download.download(release, folder)
    build_pack(paths, output)
    with suppress(OSError):
        for path in () if keep else paths:
            path.unlink()
        folder.rmdir()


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
