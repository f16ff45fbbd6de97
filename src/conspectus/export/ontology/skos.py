"""The ontology as a SKOS concept scheme. Every link is `broader`, and ISO 25964's terms say which kind."""

from collections import defaultdict

from conspectus.export.ontology.turtle import Turtle
from conspectus.ontology.entities import OntologyData

REFINEMENTS = {
    "subclass_of": "iso:broaderGeneric",
    "instance_of": "iso:broaderInstantial",
    "part_of": "iso:broaderPartitive",
}


def render(ontology: OntologyData) -> bytes:
    """Return the file."""
    turtle = Turtle(ontology, "scheme")
    links: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    links[ontology.root]["skos:topConceptOf"].append(turtle.node)
    for link in ontology.links:
        links[link.parent]["skos:narrower"].append(turtle.name(link.child))
        for predicate in filter(None, ("skos:broader", REFINEMENTS.get(link.relation))):
            links[link.child][predicate].append(turtle.name(link.parent))
    scheme = {"a": ["skos:ConceptScheme"], "skos:prefLabel": turtle.texts(ontology.root)}
    turtle.add(turtle.node, scheme, {"skos:hasTopConcept": [turtle.name(ontology.root)]}, turtle.origin())
    for entity in ontology.entities:
        own = {"a": ["skos:Concept"], "skos:prefLabel": turtle.texts(entity.name), "skos:inScheme": [turtle.node]}
        turtle.add(turtle.name(entity.name), own, turtle.notes(entity), links[entity.name])
    return turtle.content()
