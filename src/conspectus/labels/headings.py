"""How likely a phrase is to pass as a heading in a survey: "Domain adaptation" does, "Strong baselines" does not."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from conspectus.knowledge.backbone import Backbone
from conspectus.knowledge.names import name_key
from conspectus.labels.terms import Term
from conspectus.learning.linear import Linear
from conspectus.learning.storage import load_model
from conspectus.text import languages
from conspectus.text.glossary import Entry
from conspectus.text.languages.frequencies import zipf
from conspectus.text.phrases import is_filler
from conspectus.text.space import Space, incidence
from conspectus.text.variants import word_key
from conspectus.text.vectors import embed, unit

KIND = "headings"
MOSTLY_A_MODIFIER = 0.38  # "Iwasawa" ends fewer of its mentions than this: it is a piece of "Iwasawa theory".
MOSTLY_AN_ENDING = 0.15  # "Element method" starts fewer than this: it is a piece of "Finite element method".
GENERAL = 0.45
PRIOR_DOCUMENTS = 4  # A phrase met in few documents is taken to be like the average one.


def qualities(terms: Sequence[Term], entries: Sequence[Entry], space: Space) -> NDArray[np.float64]:
    """Return each phrase's chance. The word vectors speak for English alone, so other languages go by use."""
    by_use, by_all = _models()
    use = use_features(terms, entries, space)
    english = np.array([languages.get(term.language).has_models for term in terms])
    chances = np.where(english, by_all.chance(np.hstack([use, word_features(terms)])), by_use.chance(use))
    closed = np.array([(entry.closed + 1) / (entry.forms.total() + entry.short_forms.total() + 1) for entry in entries])
    general = np.array([term.key in _general_keys(term.language) for term in terms])
    chances *= np.minimum(closed / MOSTLY_A_MODIFIER, 1) ** 2 * np.where(general, GENERAL, 1)
    return np.asarray(chances * np.where(_cut_short(terms, entries), GENERAL, 1))


def use_features(terms: Sequence[Term], entries: Sequence[Entry], space: Space) -> NDArray[np.float32]:
    """Return how the collection uses each phrase: subjects are in titles, are repeated, and unite like documents."""
    spread = np.array([len(term.documents) for term in terms])
    sums = incidence([term.documents for term in terms], len(space)) @ space.contrasts()
    cohesion = ((sums**2).sum(axis=1) - spread) / (spread * (spread - 1) + PRIOR_DOCUMENTS)
    titled, stressed = [len(entry.titles) for entry in entries], [len(term.stressed) for term in terms]
    counted = np.column_stack([_lift(titled, spread), _lift(stressed, spread), cohesion, np.log(spread)])
    own = np.array([_own_features(*pair) for pair in zip(terms, entries, strict=True)])
    single = np.array([len(term.words) == 1 for term in terms])[:, None]
    both = np.hstack([counted, own])
    return np.hstack([both, both * single, single], dtype=np.float32)


def word_features(terms: Sequence[Term]) -> NDArray[np.float32]:
    """Return the vectors of each phrase's last word and of the words before it; a lone word stands for both."""
    last, rest = embed([term.words[-1:] for term in terms]), embed([term.words[:-1] or term.words for term in terms])
    weights = np.log1p(np.column_stack([np.linalg.norm(last, axis=1), np.linalg.norm(rest, axis=1)]))
    return np.hstack([weights, unit(last), unit(rest)], dtype=np.float32)


def _cut_short(terms: Sequence[Term], entries: Sequence[Entry]) -> list[bool]:
    """Mark the English phrases that hardly ever start where they do, and that the backbone does not list."""
    keys = [
        name_key(" ".join(term.words), "en")
        if languages.get(term.language).has_models
        and term.words[1:]
        and entry.opened < MOSTLY_AN_ENDING * entry.forms.total()
        else ""
        for term, entry in zip(terms, entries, strict=True)
    ]
    listed = Backbone().lookup(dict.fromkeys(keys, ""))
    return [bool(key) and key not in listed for key in keys]


def _lift(part: Sequence[int], spread: NDArray[np.int64]) -> NDArray[np.float64]:
    usual = (sum(part) + 1) / (spread.sum() + 1)
    return np.asarray(np.log((np.array(part) + PRIOR_DOCUMENTS * usual) / (spread + PRIOR_DOCUMENTS) / usual))


def _own_features(term: Term, entry: Entry) -> list[float]:
    language, own = term.language, languages.get(term.language)
    words = own.head_last(term.words)
    mentions = entry.forms.total() + entry.short_forms.total()
    fillers = [is_filler(word, language) for word in words]
    commonness = [zipf(word, language) for word in words]
    capitalised = (
        sum(count for form, count in entry.forms.items() if _is_marked(own.head_last(form)[-1])) / entry.forms.total()
    )
    return [
        *(math.log((count + 1) / (mentions + 2)) for count in (entry.opened, entry.closed, entry.whole)),
        *(fillers[0], fillers[-1], all(fillers), words[0].lower() in own.word_list("vague")),
        *(min(commonness), commonness[-1], bool(entry.short_forms), capitalised * (not own.capitalises_nouns)),
        *(
            words[-1].isupper(),
            len(words) > 2,
            len(words) > 3,
            not own.links.isdisjoint(words),
            words[0].endswith(("ing", "ed")),
        ),
        *(
            words[-1].endswith("s") if own.has_models else own.is_plural(term.words),
            any(map(str.isdigit, "".join(words))),
            len(term.core) < len(term.stems),
        ),
    ]


def _is_marked(word: str) -> bool:
    """Tell whether a word has a capital or no letter. A script without capitals marks none."""
    return word != word.lower() or not any(map(str.isalpha, word))


@cache
def _general_keys(language: str) -> frozenset[str]:
    return frozenset(word_key(word, language) for word in languages.get(language).word_list("general"))


@cache
def _models() -> tuple[Linear, Linear]:
    return load_model(None, KIND, lambda data: (Linear.from_json(data["use"]), Linear.from_json(data["all"])))
