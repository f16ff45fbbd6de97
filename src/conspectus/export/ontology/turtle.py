"""What the OWL and SKOS files share. rdflib spells the terms; its serializer is slow on so many axioms."""

from collections.abc import Iterable, Mapping
from urllib.parse import quote

from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Literal

from conspectus.export.addresses import web_address
from conspectus.ontology.entities import Entity, OntologyData

PREFIXES = {
    "c": "urn:conspectus:terms:1:",  # The number is the version of these terms.
    "dct": str(DCTERMS),
    "iso": "http://purl.org/iso25964/skos-thes#",
    "owl": str(OWL),
    "rdf": str(RDF),
    "rdfs": str(RDFS),
    "skos": str(SKOS),
}

Facts = Mapping[str, Iterable[str]]  # The objects of each predicate.


class Turtle:
    """A document that is written a subject at a time. `node` stands for the ontology itself."""

    def __init__(self, ontology: OntologyData, kind: str) -> None:
        self.ontology = ontology
        self._base = f"urn:conspectus:{kind}:{_escaped(ontology.root)}"
        self.node = f"<{self._base}>"
        self._blocks = ["".join(f"@prefix {prefix}: <{address}> .\n" for prefix, address in PREFIXES.items())]

    def name(self, entity: str) -> str:
        """Return the term of an entity."""
        return f"<{self._base}#{_escaped(entity)}>"

    def texts(self, *texts: str) -> list[str]:
        """Return the literals of those texts that are not empty."""
        return [Literal(text, lang=self.ontology.language).n3() for text in texts if text]

    def origin(self) -> Facts:
        """Return where the ontology comes from."""
        return {"dct:source": self.texts(self.ontology.source), "dct:rights": self.texts(self.ontology.credit)}

    def notes(self, entity: Entity) -> Facts:
        """Return what both files say of an entity besides its name."""
        return {
            "skos:altLabel": self.texts(*sorted(set(entity.aliases) - {entity.name})),
            "skos:definition": self.texts(entity.definition),
            "rdfs:seeAlso": [f"<{address}>"] if (address := web_address(entity.uri)) else [],
            "c:relevance": [decimal(entity.relevance)],
        }

    def add(self, subject: str, *facts: Facts) -> None:
        """Write what is known of a subject."""
        lines = [f"{verb} {objects}" for part in facts for verb in part if (objects := ", ".join(part[verb]))]
        self._blocks.append(f"{subject} " + " ;\n    ".join(lines) + " .\n")

    def content(self) -> bytes:
        """Return the document."""
        return "\n".join(self._blocks).encode(errors="replace")


def decimal(chance: float) -> str:
    """Return the literal of a chance."""
    return f"{chance:.3f}"


def _escaped(name: str) -> str:
    return "_".join(quote(word, safe="", errors="replace").replace("_", "%5F") for word in name.split(" "))
