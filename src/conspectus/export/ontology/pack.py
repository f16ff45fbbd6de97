"""The ontology as a pack, so that maps and links keep to one field's concepts."""

from collections import defaultdict

from conspectus.files import PathLike
from conspectus.knowledge import Concept
from conspectus.knowledge.packs.writing import write_pack
from conspectus.knowledge.wiki import titles
from conspectus.ontology.entities import OntologyData


def save(ontology: OntologyData, path: PathLike) -> None:
    """Write the pack. A way of filing, such as "Software by type", is passed through but is no topic."""
    broader = defaultdict(list)
    for link in ontology.links:
        broader[link.child].append(link.parent)
    concepts = [
        Concept(
            id=entity.name,
            name=entity.name,
            uri=entity.uri,
            aliases=entity.aliases,
            definition=entity.definition,
            broader=tuple(broader[entity.name]),
            topical=titles.is_topical(titles.CATEGORY + entity.name),
        )
        for entity in ontology.entities
    ]
    write_pack(path, concepts, name=ontology.root, language=ontology.language, credit=ontology.credit)
