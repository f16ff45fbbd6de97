"""What the user may choose about keyphrases."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from conspectus.errors import InputError
from conspectus.keyphrases.vocabulary.index import Term
from conspectus.text.preferences import Preferences


@dataclass(frozen=True)
class Settings:
    """With no `top`, the model decides how many to keep. With no `vocabulary`, the model's own serves, if any."""

    top: int | None = None
    max_words: int | None = None
    preferences: Preferences = field(default_factory=Preferences)
    vocabulary: Sequence[Term] = ()
    only_vocabulary: bool = False
    label_language: str | None = None

    def __post_init__(self) -> None:
        for name, value in (("top", self.top), ("max_words", self.max_words)):
            if value is not None and (not isinstance(value, int) or value < 1):
                raise InputError(f"{name} must be a whole number from 1 up, not {value!r}.")
