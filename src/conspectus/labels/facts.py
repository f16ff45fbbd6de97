"""What is known of some names by themselves, whatever their documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from conspectus.knowledge import Concept
from conspectus.knowledge.backbone import Backbone
from conspectus.text.encoders import DEFAULT, Encoder
from conspectus.text.spelling import Words
from conspectus.text.tokens import label_words
from conspectus.text.vectors import Vectors, embed, unit

LINKING_WORDS = ("of", "for", "in", "with", "from")


@dataclass(frozen=True)
class Facts:
    """A row for each name. Only the default encoder is heard, as models have learned from no other."""

    names: Sequence[str]
    encoder: Encoder | None = None
    language: str = "en"

    @cached_property
    def words(self) -> list[Words]:
        """Each name's words."""
        return [label_words(name) or ("",) for name in self.names]

    @cached_property
    def heads(self) -> list[str]:
        """The word that says what each thing is: "masses" of "Neutrino masses" and of "Masses of neutrinos"."""
        ends = (next((n for n, word in enumerate(own) if n and word in LINKING_WORDS), len(own)) for own in self.words)
        return [own[end - 1] for own, end in zip(self.words, ends, strict=True)]

    @cached_property
    def vectors(self) -> Vectors:
        """The names' word vectors."""
        return unit(embed(self.words))

    @cached_property
    def head_vectors(self) -> Vectors:
        """Those of their heads."""
        return unit(embed([[head] for head in self.heads]))

    @cached_property
    def encoded(self) -> Vectors | None:
        """The names' vectors by the default encoder."""
        return self.encoder.encode(self.names) if self.encoder and self.encoder.name == DEFAULT else None

    @cached_property
    def senses(self) -> list[list[Concept]]:
        """The concepts of the backbone that each name may mean."""
        return self._meanings(self.names)

    @cached_property
    def head_senses(self) -> list[list[Concept]]:
        """Those that its head may mean."""
        return self._meanings(self.heads)

    def _meanings(self, names: Sequence[str]) -> list[list[Concept]]:
        return Backbone().meanings(names) if self.language == "en" else [[] for _ in names]
