"""What turns a document or a name into a vector.

static    the encoder that needs no download
sentence  runs a sentence encoder
files     where such an encoder's files lie in a folder
hub       fetches them, and finds them in the cache
"""

import logging
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from conspectus.errors import InputError
from conspectus.text.encoders import hub

if TYPE_CHECKING:
    from conspectus.text.vectors import Vectors

log = logging.getLogger(__name__)

STATIC = "static"
DEFAULT = hub.DEFAULT
QUICK_SECONDS = 5.0  # How long a map waits for the hub's first answer before it does without the default encoder.


class Encoder(Protocol):
    """It can be pickled, for a worker. `name` is what a recipe records, and opens the same encoder again."""

    @property
    def name(self) -> str: ...

    def encode(self, texts: Sequence[str]) -> "Vectors":
        """Return a row of length 1 for each text, or of 0 if it means nothing. No row depends on the other texts."""


def open_encoder(name: str | os.PathLike[str] | None = None) -> Encoder:
    """Return the encoder of that name: `static`, a model on the hub, or a folder. It is fetched, but not yet loaded.

    Without a name this is the default one or, if that cannot be had, `static`. A named one is never replaced.
    """
    from conspectus.text.encoders.sentence import SentenceEncoder, files_of
    from conspectus.text.encoders.static import StaticEncoder

    if name is None:
        try:
            hub.fetched(DEFAULT, QUICK_SECONDS)
        except hub.UnavailableError as error:
            log.warning("%s Using the encoder “static”, which needs no download and makes a rougher map.", error.cause)
            return StaticEncoder()
        return SentenceEncoder(DEFAULT)
    if (full := full_name(name)) == STATIC:
        return StaticEncoder()
    files_of(full)
    return SentenceEncoder(full)


def full_name(name: str | os.PathLike[str]) -> str:
    """Return the name that opens an encoder from any folder: `static`, a name on the hub, or an absolute path."""
    if not isinstance(name, str | os.PathLike) or not os.fspath(name).strip():
        raise InputError(f"{name!r} names no encoder. Give static, a name on the Hugging Face hub, or a folder.")
    if name in (STATIC, DEFAULT):
        return str(name)
    if isinstance(name, str) and hub.NAME.fullmatch(name) and not Path(name).exists():
        return DEFAULT if name.lower() == Path(DEFAULT).name.lower() else name
    return str(Path(name).resolve())


def is_fetched(name: str) -> bool:
    """Tell whether the name is that of a model from the hub which this machine has, and of nothing else."""
    return bool(hub.NAME.fullmatch(name)) and full_name(name) == name and hub.cached(name) is not None


def public_name(name: str) -> str:
    """Return a full name as others may see it: of a folder, only its last part."""
    return Path(name).name if Path(name).is_absolute() else name
