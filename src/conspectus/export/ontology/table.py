"""The ontology as a table: a row for each link from a category to a parent, and one for the root."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from conspectus.export.csv_table import render_lines
from conspectus.ontology.entities import Link, OntologyData


def render(ontology: OntologyData) -> bytes:
    """Return the CSV file."""
    return render_lines(list(rows(ontology)))


def rows(ontology: OntologyData) -> Iterator[dict[str, Any]]:
    """Yield the rows in the order of the entities."""
    above: defaultdict[str, list[Link | None]] = defaultdict(list, {ontology.root: [None]})
    for own in ontology.links:
        above[own.child].append(own)
    for entity in ontology.entities:
        for link in above[entity.name]:
            yield {
                "name": entity.name,
                "kind": entity.kind,
                "relation": link and link.relation,
                "parent": link and link.parent,
                "depth": entity.depth,
                "relevance": entity.relevance,
                "kind_confidence": entity.confidence,
                "relation_confidence": link and link.confidence,
                "kept_by": entity.kept_by,
                "uri": entity.uri,
            }
