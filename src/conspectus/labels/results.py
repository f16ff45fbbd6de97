"""What labelling gives: labels with a confidence, and the evidence for the first."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from conspectus.knowledge.backbone.tables import credit_of

SHOWN_TERMS = 5


class Label(NamedTuple):
    """A name, the chance that it is right, and the address of the concept that it names."""

    text: str
    confidence: float
    uri: str | None = None

    def to_json(self) -> dict[str, Any]:
        """Return the label as it stands in a line of results."""
        credit = {"credit": text} if (text := credit_of(self.uri)) else {}
        return {"text": self.text, "confidence": round(self.confidence, 4), "uri": self.uri, **credit}


class Page(NamedTuple):
    """A page, a section or a concept of some knowledge."""

    text: str
    uri: str | None


def evidence(terms: Iterable[str], documents: Iterable[str], pages: Iterable[Page]) -> list[dict[str, Any]]:
    """Return what stands behind a name, in the form of a saved map."""
    return [
        *({"kind": "term", "text": text} for text in list(terms)[:SHOWN_TERMS]),
        *({"kind": "document", "id": id_} for id_ in documents),
        *({"kind": "page", **page._asdict()} for page in pages),
    ]


def best_first(labels: Iterable[Label]) -> tuple[Label, ...]:
    """Return the labels by falling confidence."""
    return tuple(sorted(labels, key=lambda label: -label.confidence))
