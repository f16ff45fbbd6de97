"""Where the real data and the shipped models are."""

import gzip
import json
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT.parent / "shared" / "data"
SCORERS = ROOT.parent / "shared" / "score"
MODELS = ROOT / "src" / "conspectus" / "models"
SLICE = DATA / "wikipedia" / "enwiki-slice-multistream.xml.bz2"


def rows(path: Path, split: str | None = None) -> list[dict[str, Any]]:
    """Return the rows of a gzipped JSON Lines file, or only those of one split."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [row for row in map(json.loads, lines) if split is None or row.get("split") == split]
