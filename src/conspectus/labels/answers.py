"""Terms from answers of a word or two. Whatever such an answer says is its subject, be it ever so plain a word."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

from conspectus.labels.terms import Spelling, Term
from conspectus.text.analysis import Analysis
from conspectus.text.space import content_stems
from conspectus.text.spelling import Words, heading
from conspectus.text.variants import phrase_key

LONGEST = 3  # Words.
LEAST_DOCUMENTS = 3
DENIALS = frozenset({"no", "not", "nothing", "don't", "kein", "keine", "nicht", "nichts"})  # "Not sure" is not "Sure".


def with_answers(terms: Sequence[Term], analyses: Sequence[Analysis]) -> list[Term]:
    """Add each word or phrase that ends several such answers. Where it is a term already, it is a good one."""
    forms: defaultdict[tuple[str, str], Counter[Words]] = defaultdict(Counter)
    documents: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
    for position, analysis in enumerate(analyses):
        words, language = tuple(word for word in analysis.words[:20] if word[0].isalnum()), analysis.language
        for start in range(len(words) if len(words) <= LONGEST and len(analysis.words) < 20 else 0):
            if words[start].lower() in DENIALS:
                break
            if content_stems(words[start], language) and content_stems(words[-1], language):
                ending = phrase_key(words[start:], language), language
                forms[ending][words[start:]] += 1
                documents[ending].add(position)
    found = {term.key: term for term in terms}
    for (key, language), own in documents.items():
        if len(own) >= LEAST_DOCUMENTS:
            term = found.setdefault(key, _term(key, language, forms[key, language], own))
            term.documents, term.stressed = term.documents | own, term.stressed | own
            term.quality = max(term.quality, len(own) / len(term.documents))
    return list(found.values())


def _term(key: str, language: str, forms: Counter[Words], documents: set[int]) -> Term:
    words = min(forms, key=lambda form: (-forms[form], form))
    stems = tuple(stem for word in words for stem in content_stems(word, language))
    spell = partial(Spelling, heading(" ".join(words)), " ".join(words))
    return Term(key, words, language, stems, frozenset(stems), documents, documents, spell)
