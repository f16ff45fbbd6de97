"""Gathering the terms of a collection."""

from collections.abc import Sequence

from conspectus.knowledge import Knowledge
from conspectus.labels.clauses import clause_terms
from conspectus.labels.headings import qualities
from conspectus.labels.phrases import phrase_terms
from conspectus.labels.terms import Term, Terms
from conspectus.text.analysis import Analysis
from conspectus.text.preferences import Preferences
from conspectus.text.space import Space


def collect_terms(
    analyses: Sequence[Analysis],
    preferences: Preferences,
    knowledge: Knowledge | None = None,
    only_knowledge: bool = False,
) -> Terms:
    """Return the collection's phrases and its concepts, each with its quality as a heading."""
    space = Space.of(analyses)
    terms, entries, query = phrase_terms(analyses, space, preferences)
    for term, entry, quality in zip(terms, entries, qualities(terms, entries, space) if terms else (), strict=True):
        term.quality = 1.0 if entry.preferred else float(quality)
    _demote_padding(terms, query)
    known = {term.key: term for term in terms}
    terms += [
        term
        for term in clause_terms(analyses, known)
        if term.key not in known and not preferences.ignores(term.words, "en")
    ]
    if knowledge is not None:
        from conspectus.labels import concepts

        found = concepts.concept_terms(
            concepts.concept_graph(analyses, knowledge), knowledge.about.language, space, query
        )
        found = [term for term in found if not preferences.ignores(term.words, term.language)]
        terms = found if only_knowledge else concepts.joined(terms, found)
    return Terms(terms, space)


def _demote_padding(terms: Sequence[Term], query: set[str]) -> None:
    """Lower the quality of "Effects of clonidine" beside "Clonidine", unless the longer form is the usual one."""
    plain = {term.core: term for term in reversed(terms) if term.core == set(term.stems)}
    for term in terms:
        if (bare := plain.get(term.core)) and set(term.stems) - term.core - query and term.quality < 1:
            share = len(term.documents) / len(bare.documents)
            term.quality *= min(1.0, share + (0.2 if "of" in term.words else 0.55))
