"""Classes and their kinds. A paper on sumatriptan is about triptans, whether or not it says so."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from conspectus.knowledge import Concept
from conspectus.knowledge.backbone import Backbone
from conspectus.knowledge.backbone.tables import MESH
from conspectus.labels.facts import LINKING_WORDS
from conspectus.labels.grounding.senses import Meanings, concept_term
from conspectus.labels.terms import Spelling, Term
from conspectus.text.languages.frequencies import zipf
from conspectus.text.variants import word_key
from conspectus.text.vectors import embed, unit

GOOD_KIND, GOOD_CLASS, UNSAID = 0.5, 0.35, 0.6  # Qualities.
FEWEST_DOCUMENTS, FEWEST_KINDS = 3, 2
SHORTEST_ENDING, TECHNICAL_ZIPF = 6, 3.3
DRAWER = re.compile(r",| and |as Topic|Processes|Manifestations|Epidemiologic")  # Such headings only sort others.
INHERITED = ("substance", "condition", "group of people")  # "Oral triptans" are of the kind of their last word.
KINSHIP = 0.25  # The least cosine of a kind with the rest of a class that is only WordNet's word.


def with_classes(
    terms: Sequence[Term], meanings: Meanings, stated: Iterable[tuple[str, str]], query: set[str]
) -> list[Term]:
    """Return the terms, each class with the documents of its kinds. A class that no document names needs several."""
    found = {term.key: term for term in terms}
    good = {term.key: term for term in terms if term.quality >= GOOD_KIND and len(term.documents) >= FEWEST_DOCUMENTS}
    kinds = defaultdict[str, dict[str, Term]](dict)
    for key, kind in sorted([*stated, *_by_ending(terms, good.values())]):
        if key in found and kind in good:
            kinds[key][kind] = good[kind]
    named = {sense.id: term for term in reversed(terms) for sense in _sure_senses(term, meanings)}
    for concept, own in _classes(good.values(), meanings):
        if term := named.get(concept.id):
            kinds[term.key] |= {one.key: one for one in own if one is not term}
        elif len(own) >= FEWEST_KINDS and (term := _unsaid(concept, query)) and term.key not in found:
            found[term.key], kinds[term.key] = term, {one.key: one for one in own}
    for key, below in kinds.items():
        lower = [one for one in below.values() if key not in kinds.get(one.key, ()) and _may_be_below(one, found[key])]
        for one in lower:
            found[one.key].broader |= {key}
        if len(lower) >= FEWEST_KINDS and found[key].quality >= GOOD_CLASS:
            found[key] = _including(found[key], lower)
            _share_kind([found[one.key] for one in (found[key], *lower)], meanings)
    for term in found.values():
        if term.words[1:] and not term.kind and (head := found.get(word_key(term.words[-1], "en"))):
            known = head.concept.kind if head.concept else head.kind
            term.kind = known if known in INHERITED and not set(term.words) & set(LINKING_WORDS) else None
    return [term for term in found.values() if term.documents]


def _may_be_below(kind: Term, upper: Term) -> bool:
    """MeSH has insulin below proinsulin, from which it is made. A class's name does not end in that of a kind."""
    return kind.core != upper.core and not upper.key.endswith(kind.key)


def _share_kind(family: list[Term], meanings: Meanings) -> None:
    """The backbone lacks rizatriptan, but has sumatriptan as a substance."""
    if len(known := {sense.kind for one in family for sense in _sure_senses(one, meanings)} - {None}) == 1:
        for one in family:
            [one.kind] = known


def _sure_senses(term: Term, meanings: Meanings) -> list[Concept]:
    """Of WordNet's senses, trust only a phrase's sole one, or the substance that a technical word names."""
    senses = [one for one in meanings.get(term.key, ()) if one != term.concept]
    if len(senses) > 1:
        senses = [one for one in senses if one.kind == "substance" and zipf(term.words[-1], "en") < TECHNICAL_ZIPF]
    return [term.concept, *senses] if term.concept else senses


def _by_ending(terms: Sequence[Term], kinds: Iterable[Term]) -> Iterator[tuple[str, str]]:
    """The names of drugs end in that of their class: triptans, statins. Several must, to rule out chance."""
    words = [one.key for one in kinds if len(one.words) == 1 and zipf(one.words[0], "en") < TECHNICAL_ZIPF]
    for term in terms:
        if len(term.words) == 1 and len(term.key) >= SHORTEST_ENDING and term.words[0].endswith("s"):
            own = [key for key in words if key.endswith(term.key) and key != term.key]
            yield from ((term.key, key) for key in own if len(own) >= FEWEST_KINDS)


def _classes(terms: Iterable[Term], meanings: Meanings) -> Iterator[tuple[Concept, list[Term]]]:
    """Yield each concept that is just above some terms."""
    below = defaultdict[str, list[Term]](list)
    for term in terms:
        for sense in _sure_senses(term, meanings):
            for id_ in sense.broader:
                below[id_].append(term)
    for id_, concept in Backbone().concepts(below).items():
        if own := below[id_] if id_[0] == MESH else _akin(concept, below[id_]):
            yield concept, own


def _akin(concept: Concept, terms: list[Term]) -> list[Term]:
    if concept.kind == "substance":  # The name of a drug has no other sense, and its word vector says little.
        return terms
    vectors = unit(embed([" ".join([concept.name, *concept.aliases]).split(), *(one.words for one in terms)]))
    cosines = (vectors * unit(vectors.sum(axis=0) - vectors)).sum(axis=1)[1:]
    return [terms[row] for row in np.flatnonzero(cosines >= KINSHIP)]


def _unsaid(concept: Concept, query: set[str]) -> Term | None:
    """Return a class that a reader would name: of conditions or methods, or of drugs by what they do.

    MeSH files drugs by their chemistry, and WordNet's upper senses are too vague.
    """
    if concept.id[0] == MESH and concept.kind in ("condition", "method") and not DRAWER.search(concept.name):
        name = " ".join(word.lower() if word.istitle() and zipf(word, "en") else word for word in concept.name.split())
    elif concept.id[0] != MESH and concept.kind == "substance" and zipf(concept.name, "en") < TECHNICAL_ZIPF:
        name = concept.name.removesuffix("s") + "s"
    else:
        return None
    term = concept_term(replace(concept, name=name), set(), query)
    return replace(term, quality=UNSAID, is_unsaid=True) if term.core else None


def _including(term: Term, kinds: list[Term]) -> Term:
    return replace(
        term,
        documents=term.documents.union(*(one.documents for one in kinds)),
        stressed=term.stressed.union(*(one.stressed for one in kinds)),
        spell=partial(_spelling, term, kinds),
    )


def _spelling(term: Term, kinds: list[Term]) -> Spelling:
    """A kind's acronyms are left out: one paper's "SUM" for sumatriptan is another's sum."""
    names = [one.spelling.heading for one in kinds]
    names += [alias for one in kinds for alias in one.spelling.aliases if not alias.rstrip("s").isupper()]
    return term.spelling._replace(includes=tuple(dict.fromkeys(names)))
