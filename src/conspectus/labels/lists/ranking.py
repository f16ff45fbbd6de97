"""Which of the labels that a list of top terms suggests comes nearest to the name that a person would give."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple, get_args

import numpy as np

from conspectus.knowledge import Knowledge
from conspectus.labels.confidence.likeness import TOP_TERMS, stems_of, words_of
from conspectus.labels.lists import candidates, known
from conspectus.labels.results import Page
from conspectus.learning.linear import Floats
from conspectus.learning.storage import load_model
from conspectus.learning.trees import Forest
from conspectus.text import languages
from conspectus.text.languages.frequencies import zipf
from conspectus.text.spelling import heading
from conspectus.text.vectors import Vectors, embed, unit

KIND = "lists"
Origin = Literal["listed", "attested", "class", "term", "near", "field", "compound", "pair"]
# Likeness to a name can't tell what reads well. No text shows that an adjective belongs to the next noun, and two terms
# joined by "and" are near the name by construction. The subjects that it learned from are broader than most topics.
READABLE = {"compound": 0.85, "pair": 0.7, "field": 0.9}
ATTESTED = 1.45  # A phrase that example documents use, or that is listed and consists of the first two terms.
RANK_DECAY = 1.5


class Proposal(NamedTuple):
    """A possible label, and where it comes from. A field has its cosine with the terms."""

    page: Page
    origin: Origin
    cosine: float = 0.0


def proposals(terms: Sequence[str], phrases: Sequence[str], knowledge: Knowledge | None, code: str) -> list[Proposal]:
    """Return the possible labels of some terms. `phrases` are those that example documents attest."""
    own, english = candidates.nouns(terms, code), languages.get(code).has_models
    listed = (candidates.page_titles(terms, knowledge) if knowledge else []) + (known.phrases(terms) if english else [])
    texts: dict[Origin, Sequence[str]] = {
        "attested": phrases,
        "term": own or terms,
        "pair": candidates.pairs(own, code),
    }
    texts |= {"near": candidates.near_words(terms), "compound": candidates.compounds(terms)} if english else {}
    return [
        *(Proposal(page, "class") for page in [known.common_class(terms)] if page and english),
        *(Proposal(page, "listed") for page in listed),
        *(Proposal(page, "field", cosine) for page, cosine in (known.fields(terms) if english else ())),
        *(Proposal(Page(heading(text), None), origin) for origin, some in texts.items() for text in some),
    ]


def fits(terms: Sequence[str], found: Sequence[Proposal], ratings: Sequence[float]) -> Floats:
    """Return each label's fit. `ratings` are the rater's chances, which alone favour the blandest of the terms."""
    likeness = _model().score(features(terms, found, ratings)).clip(0.01)
    likeness[[one.origin == "class" for one in found]] = ATTESTED**2 * likeness.max()  # No lesson was a list of kinds.
    attested = {one.page.text for one in found if one.origin == "attested" and " " in one.page.text}
    attested |= {heading(" ".join(terms[:2]))} & {one.page.text for one in found if one.origin == "listed"}
    return np.asarray(
        likeness * [ATTESTED if one.page.text in attested else READABLE.get(one.origin, 1) for one in found]
    )


def features(terms: Sequence[str], found: Sequence[Proposal], ratings: Sequence[float]) -> Vectors:
    """Return how far each label has the leading terms or means them, and what sort of label it is."""
    labels = [one.page.text for one in found]
    ours, theirs = (unit(embed([words_of(text) for text in texts])) for texts in (labels, terms))
    has = np.array([[stems_of(term) <= stems_of(label) for term in terms] for label in labels])
    weights, cosines = np.arange(1.0, len(terms) + 1) ** -RANK_DECAY, ours @ theirs.T
    columns = [
        *(ratings, np.maximum(has, cosines) @ weights, has @ weights, cosines.mean(axis=1), cosines[:, 0]),
        [len(stems_of(label) & stems_of(" ".join(terms))) / max(len(stems_of(label)), 1) for label in labels],
        [one.cosine for one in found],
        np.where(has.any(axis=1), has.argmax(axis=1), TOP_TERMS),
        np.full(len(found), max(one.cosine for one in found)),
        [min((zipf(word, "en") for word in words_of(label)), default=0) for label in labels],
        np.full(len(found), zipf(terms[0], "en")),
        np.full(len(found), any(one.page.uri and one.origin == "listed" for one in found)),
        [one.origin in ("listed", "attested") and " " in one.page.text for one in found],
        *([one.origin == origin for one in found] for origin in get_args(Origin)[4:]),
    ]
    return np.column_stack(columns).astype(np.float32)


@cache
def _model() -> Forest:
    return load_model(None, KIND, Forest.from_json)
