"""What turns a document or a name into a vector."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from conspectus.text.vectors import Vectors


class Encoder(Protocol):
    """It can be pickled, for a worker. `name` is what a recipe records, and opens the same encoder again."""

    @property
    def name(self) -> str: ...

    def encode(self, texts: Sequence[str]) -> "Vectors":
        """Return a row of length 1 for each text, or of 0 if it means nothing. No row depends on the other texts."""
