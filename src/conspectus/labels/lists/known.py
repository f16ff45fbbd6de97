"""The labels that the backbone suggests for a list of English top terms."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from conspectus.knowledge.backbone import Backbone
from conspectus.knowledge.backbone.tables import MESH
from conspectus.knowledge.names import name_key
from conspectus.labels.confidence.likeness import words_of
from conspectus.labels.grounding.votes import Votes
from conspectus.labels.results import Page
from conspectus.text.spelling import heading
from conspectus.text.vectors import Vectors, embed, unit

PAIRED, TRIPLED = 6, 4  # So many leading terms.
FIELDS, LONGEST_ACRONYM = 2, 4
FEWEST_KINDS, OF_ONE_CLASS = 3, 0.6
NEAR_ENOUGH = 0.35


def with_acronyms(terms: Sequence[str]) -> list[str]:
    """Return the terms, in capitals where a topic tool has lowered an acronym that the backbone knows: QCD, DVD."""
    short = [term for term in terms if term.islower() and term.isalpha() and len(term) <= LONGEST_ACRONYM]
    listed = Backbone().lookup({name_key(form, "en"): form for term in short for form in (term, term.upper())})

    def senses(form: str) -> int:
        return len(listed[key].senses) if (key := name_key(form, "en")) in listed else 0

    acronyms = {term for term in short if senses(term.upper()) > senses(term) and not term.endswith("s")}
    return [term.upper() if term in acronyms else term for term in terms]


def phrases(terms: Sequence[str]) -> list[Page]:
    """Return the phrases of the backbone that consist of leading terms: "dark matter", "exchange rate".

    Where the terms are medical, a heading of MeSH gives its address.
    """
    texts = [*map(" ".join, (*permutations(terms[:PAIRED], 2), *permutations(terms[:TRIPLED], 3)))]
    listed = Backbone().lookup({name_key(text, "en"): text for text in texts})
    found = [text for text in texts if name_key(text, "en") in listed] + list(terms[:1])
    is_medical = Votes.of(_meaning(terms), ["en"]).medical.any()
    headings = (
        next((one for one in own if one.id[0] == MESH and is_medical), None) for own in Backbone().meanings(found)
    )
    return [
        Page(heading(text), concept.uri if concept else None)
        for text, concept in zip(found, headings, strict=True)
        if concept or text != terms[0]
    ]


def common_class(terms: Sequence[str]) -> Page | None:
    """Return the class of which most of the leading terms are kinds: "Edible fruit" for apple, pear and plum."""
    leading = Backbone().meanings(terms[:PAIRED])
    counts = Counter(id_ for senses in leading for id_ in sorted({id_ for one in senses for id_ in one.broader}))
    for id_, count in counts.most_common(1):
        if count >= max(FEWEST_KINDS, OF_ONE_CLASS * len(leading)):
            concept = Backbone().concepts([id_])[id_]
            return Page(heading(concept.name), concept.uri)
    return None


def fields(terms: Sequence[str]) -> list[tuple[Page, float]]:
    """Return the fields and broadest news subjects that are nearest to the terms, each with its cosine."""
    found = [
        (Page(heading(concept.name), concept.uri), float(cosine))
        for scheme in Backbone.schemes()
        for concept, cosine in zip(scheme.concepts, scheme.nearness(_meaning(terms))[0], strict=True)
        if concept.kind == "field" and cosine >= NEAR_ENOUGH
    ]
    return sorted(found, key=lambda one: -one[1])[:FIELDS]


def _meaning(terms: Sequence[str]) -> Vectors:
    return unit(embed([[word for term in terms for word in words_of(term)]]))
