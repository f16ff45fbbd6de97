"""Model files: gzipped JSON with a format version and a kind, so that opening a stranger's runs no code."""

import gzip
import json
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from conspectus import files
from conspectus.errors import ModelError
from conspectus.files import PathLike

FORMAT = 1
LARGEST_MODEL = 500_000_000  # Bytes, once unpacked.
SHIPPED = Path(__file__).parents[1] / "models"

Model = TypeVar("Model")


def save_model(path: PathLike, kind: str, content: Mapping[str, Any], version: int = FORMAT) -> None:
    """Write a model of a kind, which is the word after `conspectus train`."""
    data = json.dumps({"format": version, "kind": kind, **content}, separators=(",", ":"), allow_nan=False)
    files.write(path, gzip.compress(data.encode(), mtime=0))


def load_model(
    path: PathLike | None, kind: str, build: Callable[[dict[str, Any]], Model], newest: int = FORMAT
) -> Model:
    """Return what `build` makes of the content of a model file; with no path, of the shipped model of that kind."""
    path = SHIPPED / f"{kind}.model" if path is None else path
    remedy = f"Make one with `conspectus train {kind}`."
    try:
        with gzip.open(path) as packed:
            content = json.loads(packed.read(LARGEST_MODEL))
        if "kind" in content and content["kind"] != kind:
            raise ModelError(f"{path} is a model for {content['kind']}, not for {kind}. {remedy}")
        if content["format"] > newest:
            raise ModelError(f"{path} was made by a newer version of Conspectus. Upgrade to use it.")
        return build(content)
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, LookupError, TypeError, RecursionError) as error:
        raise ModelError(f"{path} is not a Conspectus model, or is damaged. {remedy}") from error
    except OSError as error:
        raise ModelError(f"Cannot read the model {path}: {error.strerror}.") from error
