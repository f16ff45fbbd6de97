"""The ontology in OWL 2 DL, as Turtle. Each link is an axiom that carries its confidence."""

from conspectus.export.ontology.turtle import Turtle, decimal
from conspectus.ontology.entities import OntologyData

KINDS = {"class": "owl:Class", "individual": "owl:NamedIndividual"}
PREDICATES = {
    "subclass_of": "rdfs:subClassOf",
    "instance_of": "rdf:type",
    "part_of": "c:part_of",
    "related_to": "c:related_to",
}
# related_to joins classes too. As an object property it would make individuals of them.
ANNOTATIONS = "c:related_to c:confidence c:relevance skos:altLabel skos:definition dct:source dct:rights"


def render(ontology: OntologyData) -> bytes:
    """Return the file."""
    turtle = Turtle(ontology, "ontology")
    turtle.add(turtle.node, {"a": ["owl:Ontology"], "rdfs:label": turtle.texts(ontology.root)}, turtle.origin())
    turtle.add("c:part_of", {"a": ["owl:ObjectProperty", "owl:TransitiveProperty"]})
    for annotation in ANNOTATIONS.split():
        turtle.add(annotation, {"a": ["owl:AnnotationProperty"]})
    for entity in ontology.entities:
        own = {"a": [KINDS[entity.kind]], "rdfs:label": turtle.texts(entity.name)}
        turtle.add(turtle.name(entity.name), own, turtle.notes(entity), {"c:confidence": [decimal(entity.confidence)]})
    for link in ontology.links:
        child, predicate, parent = turtle.name(link.child), PREDICATES[link.relation], turtle.name(link.parent)
        turtle.add(child, {predicate: [parent]})
        axiom = {"owl:annotatedSource": [child], "owl:annotatedProperty": [predicate], "owl:annotatedTarget": [parent]}
        turtle.add("[]", {"a": ["owl:Axiom"]}, axiom, {"c:confidence": [decimal(link.confidence)]})
    return turtle.content()
