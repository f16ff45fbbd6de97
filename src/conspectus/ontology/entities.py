"""An ontology as plain data."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Entity:
    """A category of the field. `relevance` is the chance that it belongs there, and `confidence` that of its `kind`.

    It is `kept_by` the model, by an answer, or as the path to an answer. The walk came to it through `parent`.
    """

    name: str
    kind: Literal["class", "individual"]
    confidence: float
    relevance: float
    kept_by: Literal["root", "model", "answer", "path"]
    depth: int
    parent: str | None = None
    uri: str | None = None
    definition: str = ""
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Link:
    """`child` is a subclass_of, an instance_of, a part_of or related_to `parent`, with the chance `confidence`."""

    child: str
    relation: str
    parent: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Rejection:
    """A subcategory of one of the field's categories that was left out, and the chance that it belongs after all."""

    name: str
    parent: str
    relevance: float
    answered: bool


@dataclass(frozen=True)
class OntologyData:
    """The entities, the root first and each after its `parent`, and links that form no cycle.

    `credit` must be shown with the definitions.
    """

    entities: tuple[Entity, ...]
    links: tuple[Link, ...]
    rejections: tuple[Rejection, ...]
    source: str
    language: str = "en"
    credit: str = ""

    @property
    def root(self) -> str:
        """The name of the field."""
        return self.entities[0].name
