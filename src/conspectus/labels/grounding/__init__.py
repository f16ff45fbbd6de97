"""What the backbone adds to a collection's phrases; to other languages than English, only fields.

votes     the fields and news subjects for which documents vote, though none may say them
fields    those as terms
senses    the concepts that a phrase may mean
synonyms  one term for the phrases that mean the same
classes   a term stands for its kinds too, and a class that no document names becomes a term
examples  the kinds that the documents themselves give: "antipsychotics such as olanzapine"
"""

from collections.abc import Sequence

from conspectus.labels.grounding import classes, fields, senses, synonyms
from conspectus.labels.grounding.examples import stated_kinds
from conspectus.labels.grounding.votes import Votes
from conspectus.labels.terms import Term
from conspectus.text import languages
from conspectus.text.analysis import Analysis
from conspectus.text.encoders import Encoder
from conspectus.text.space import Space
from conspectus.text.vectors import Vectors


def grounded(
    terms: Sequence[Term],
    analyses: Sequence[Analysis],
    space: Space,
    encoded: Vectors | None,
    query: set[str],
    language: str,
    encoder: Encoder | None,
) -> list[Term]:
    """Return the terms with their concepts, synonyms, classes and fields. `encoded` are by the encoder."""
    codes = [analysis.language for analysis in analyses]
    votes = Votes.by(encoder, space.meaning, encoded, codes)
    if any(languages.get(code).has_models for code in codes):
        meanings = senses.meanings(terms, votes.medical)
        terms, leaders = synonyms.united(terms, meanings, space)
        terms = classes.with_classes(terms, meanings, stated_kinds(analyses, leaders), query)
    return fields.with_fields(terms, votes, query, language)
