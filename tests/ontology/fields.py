"""A small category graph written for these tests: a field, a way out of it, a cycle and awkward names."""

from knowledge.tiny_wiki import dump_xml

AWKWARD = '=Software, "free" & 100% naïve'
CHILDREN = {
    "Computing": ["Software", "Computer science", "Computers", "Computer storage"],
    "Software": ["Operating systems", "Application software", AWKWARD],
    "Operating systems": ["Real-time operating systems", "Linux", "Computing"],
    "Application software": ["Free application software"],
    "Computer science": ["Theoretical computer science", "Computer scientists", "Software"],
    "Computers": ["Personal computers"],
    "Computer storage": ["Museums"],
    "Museums": ["Gardens"],
    "Gardens": ["Roses", "Fruit trees"],
    "Fruit trees": ["Apples"],
    "Buildings": ["Museums", "Castles"],
    "Tourism": ["Museums", "Gardens"],
}


def dump():
    names = dict.fromkeys(name for parent, own in CHILDREN.items() for name in (parent, *own))
    filed = {name: " ".join(f"[[Category:{up}]]" for up, own in CHILDREN.items() if name in own) for name in names}
    pages = {f"Category:{name}": f"A category. {text}" for name, text in filed.items()}
    return dump_xml(pages | {"Linux": "'''Linux''' is a free operating system for many computers. [[Category:Linux]]"})


def names(ontology):
    return {entity.name for entity in ontology.entities}
