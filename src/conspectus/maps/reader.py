"""How a map reads its documents."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from conspectus.text.encoders import Encoder
from conspectus.text.preferences import Preferences
from conspectus.text.vectors import Vectors


@dataclass(frozen=True)
class Reader:
    """The part of a recipe that building and filing share. `vectors` are the user's own, by document id."""

    encoder: Encoder
    preferences: Preferences = field(default_factory=Preferences)
    language: str | None = None
    is_directory: bool = False
    vectors: Mapping[str, Vectors] | None = None
