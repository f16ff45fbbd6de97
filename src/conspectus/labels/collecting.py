"""Gathering the terms of a collection."""

from collections.abc import Sequence

from conspectus.labels.headings import qualities
from conspectus.labels.phrases import phrase_terms
from conspectus.labels.terms import Terms
from conspectus.text.analysis import Analysis
from conspectus.text.preferences import Preferences
from conspectus.text.space import Space


def collect_terms(analyses: Sequence[Analysis], preferences: Preferences) -> Terms:
    """Return the collection's phrases, each with its quality as a heading. The user's own terms are always good."""
    space = Space.of(analyses)
    terms, entries = phrase_terms(analyses, space, preferences)
    for term, entry, quality in zip(terms, entries, qualities(terms, entries, space) if terms else (), strict=True):
        term.quality = 1.0 if entry.preferred else float(quality)
    return Terms(terms, space)
