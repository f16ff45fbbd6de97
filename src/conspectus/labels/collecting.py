"""Gathering the terms of a collection."""

from collections.abc import Sequence

from conspectus.knowledge import Knowledge
from conspectus.labels import breadth, translations
from conspectus.labels.answers import with_answers
from conspectus.labels.clauses import clause_terms
from conspectus.labels.grounding import grounded
from conspectus.labels.headings import qualities
from conspectus.labels.phrases import phrase_terms
from conspectus.labels.terms import Term, Terms
from conspectus.text import languages
from conspectus.text.analysis import Analysis
from conspectus.text.encoders import Encoder
from conspectus.text.phrases import is_filler
from conspectus.text.preferences import Preferences
from conspectus.text.space import Space
from conspectus.text.vectors import Vectors

USUAL_SHARE = 0.15


def collect_terms(
    analyses: Sequence[Analysis],
    preferences: Preferences,
    knowledge: Knowledge | None = None,
    only_knowledge: bool = False,
    space: Space | None = None,
    encoded: Vectors | None = None,
    encoder: Encoder | None = None,
    language: str | None = None,
) -> Terms:
    """Return the collection's phrases and its concepts, each with its quality as a heading.

    `space` spares work. With the documents' vectors by an encoder, their fields are told better. With the multilingual
    one, a term in the `language` of the names, by default the main one, takes in its translations.
    """
    analyses = [preferences.reworded(analysis) for analysis in analyses]
    space, language = (
        space or Space.of(analyses),
        language or languages.main_language([one.language for one in analyses]),
    )
    terms, entries, query = phrase_terms(analyses, space, preferences)
    for term, entry, quality in zip(terms, entries, qualities(terms, entries, space) if terms else (), strict=True):
        term.quality = 1.0 if entry.preferred else float(quality)
    _compare_with_bare(terms, query)
    known = {term.key: term for term in terms}
    terms += [term for term in clause_terms(analyses, known) if term.key not in known]
    terms = with_answers(terms, analyses)
    breadth.widen_kinds_of_work(terms, breadth.Having(space))
    terms = [term for term in terms if not preferences.ignores(term.words, term.language)]
    if not only_knowledge:
        own, synonyms = {term.key for term in terms}, preferences.synonyms("en")
        found = grounded(terms, analyses, space, encoded, query, language, encoder)
        found = [term for term in found if term.key in own or synonyms.in_words(term.words) == term.words]
        terms = [term for term in found if not preferences.ignores(term.words, term.language)]
    if knowledge is not None:
        from conspectus.labels import concepts

        graph = concepts.concept_graph(analyses, knowledge)
        found = concepts.concept_terms(graph, knowledge.about.language, space, query, alone=only_knowledge)
        found = [term for term in found if not preferences.ignores(term.words, term.language)]
        terms = found if only_knowledge else concepts.joined(terms, found)
    return Terms(terms if only_knowledge else translations.united(terms, language, encoder, encoded), space)


def _head(term: Term) -> tuple[str, ...]:
    return term.stems[:1] if languages.get(term.language).head_first else term.stems[-1:]


def _compare_with_bare(terms: Sequence[Term], query: set[str]) -> None:
    """Weigh each phrase that only adds the query or fillers to a shorter one.

    In a search on robots, whatever is about manipulation is about "Robotic manipulation". But "Effects of clonidine"
    is a worse heading than "Clonidine", unless it is the usual way to speak of it.
    """
    plain = {term.core: term for term in reversed(terms) if term.core == set(term.stems)}
    for term in terms:
        bare = plain.get(term.core, term)
        if not set(term.stems) - term.core - query and not any(is_filler(word, term.language) for word in term.words):
            usual = len(term.documents) >= USUAL_SHARE * len(bare.documents)
            if usual and _head(term) == _head(bare) and len(set(term.stems)) == len(term.stems):
                term.documents, term.stressed = term.documents | bare.documents, term.stressed | bare.stressed
        elif term is not bare and term.quality < min(1, bare.quality + 0.25):
            is_linked = not languages.get(term.language).links.isdisjoint(term.words)
            term.quality *= min(1.0, len(term.documents) / len(bare.documents) + (0.2 if is_linked else 0.55))
