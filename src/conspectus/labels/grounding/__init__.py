"""What the backbone adds to a collection's English phrases. The documents show which of its concepts apply.

fields    the fields and news subjects for which documents vote, though none may say them
senses    the concepts that a phrase may mean
synonyms  one term for the phrases that mean the same
classes   a term stands for its kinds too, and a class that no document names becomes a term
examples  the kinds that the documents themselves give: "antipsychotics such as olanzapine"
"""

from collections.abc import Sequence

import numpy as np

from conspectus.labels.grounding import classes, fields, senses, synonyms
from conspectus.labels.grounding.examples import stated_kinds
from conspectus.labels.terms import Term
from conspectus.text.analysis import Analysis
from conspectus.text.space import Space
from conspectus.text.vectors import Vectors


def grounded(
    terms: Sequence[Term], analyses: Sequence[Analysis], space: Space, encoded: Vectors | None, query: set[str]
) -> list[Term]:
    """Return the terms with their concepts, synonyms, classes and fields. `encoded` is of the default encoder."""
    english = np.array([analysis.language == "en" for analysis in analyses])
    if not english.any():
        return list(terms)
    votes = fields.Votes.of(space.meaning, encoded, english)
    meanings = senses.meanings(terms, votes.medical)
    terms, leaders = synonyms.united(terms, meanings, space)
    terms = classes.with_classes(terms, meanings, stated_kinds(analyses, leaders), query)
    return fields.with_fields(terms, votes, query)
