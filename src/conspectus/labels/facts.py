"""What is known of some names by themselves, whatever their documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from conspectus.knowledge import Concept
from conspectus.knowledge.backbone import Backbone
from conspectus.knowledge.backbone.translations import in_english
from conspectus.text import languages
from conspectus.text.encoders import Encoder
from conspectus.text.spelling import Words
from conspectus.text.tokens import label_words
from conspectus.text.vectors import Vectors, embed, unit

LINKING_WORDS = ("of", "for", "in", "with", "from")


@dataclass(frozen=True)
class Facts:
    """A row for each name. Only a familiar encoder is heard, as models have learned from no other."""

    names: Sequence[str]
    encoder: Encoder | None = None
    language: str = "en"

    @property
    def is_understood(self) -> bool:
        """Whether the vectors say what the names mean."""
        return languages.get(self.language).has_models or bool(self.encoder and self.encoder.is_multilingual)

    @cached_property
    def words(self) -> list[Words]:
        """Each name's words."""
        return [label_words(name, self.language) or ("",) for name in self.names]

    @cached_property
    def heads(self) -> list[str]:
        """The word that says what each thing is: "masses" of "Neutrino masses" and of "Masses of neutrinos"."""
        language = languages.get(self.language)
        ends = (next((n for n, word in enumerate(own) if n and word in LINKING_WORDS), len(own)) for own in self.words)
        return [language.head_last(own[:end])[-1] for own, end in zip(self.words, ends, strict=True)]

    @cached_property
    def vectors(self) -> Vectors:
        """The names' word vectors."""
        return unit(self._embed(self.words))

    @cached_property
    def head_vectors(self) -> Vectors:
        """Those of their heads."""
        return unit(self._embed([[head] for head in self.heads]))

    @cached_property
    def encoded(self) -> Vectors | None:
        """The names' vectors by the encoder."""
        return self.encoder.encode(self.names) if self.encoder and self.encoder.is_familiar else None

    @cached_property
    def senses(self) -> list[list[Concept]]:
        """The concepts of the backbone that each name may mean."""
        return self._meanings(self.names)

    @cached_property
    def head_senses(self) -> list[list[Concept]]:
        """Those that its head may mean."""
        return self._meanings(self.heads)

    def _embed(self, texts: Sequence[Sequence[str]]) -> Vectors:
        return self.encoder.embed(texts) if self.encoder else embed(texts)

    def _meanings(self, names: Sequence[str]) -> list[list[Concept]]:
        return Backbone().meanings([in_english(name, self.language) or "" for name in names])
