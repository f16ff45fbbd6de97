"""Noun phrases made from the clauses of short texts, whose subjects are seldom noun phrases as they stand.

"My transfer was declined" gives "Declined transfer", and "How do I verify my identity?" gives "Verifying identity".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from conspectus.labels.terms import SHORT_TEXT, Spelling, Term
from conspectus.text import languages
from conspectus.text.analysis import Analysis
from conspectus.text.languages.frequencies import zipf
from conspectus.text.phrases import Mention
from conspectus.text.space import content_stems
from conspectus.text.spelling import heading

LEAST_DOCUMENTS = 3
QUALITY = 0.7
REACH = 4
BEFORE_AN_OBJECT = frozenset({"a", "an", "the", "my", "our", "your", "this", "new", "some"})
LINKING = re.compile(r"(?:(?:is|was|are|were|has|have|been|being|be|got|gets?|getting|still|keeps|just|now) )*")


def clause_terms(analyses: Sequence[Analysis], nouns: Mapping[str, Term]) -> list[Term]:
    """Return a term for each verb that several short English texts say of one of the `nouns`, which are by key."""
    found: defaultdict[tuple[str, tuple[str, ...]], Counter[str]] = defaultdict(Counter)
    documents: defaultdict[tuple[str, tuple[str, ...]], set[int]] = defaultdict(set)
    for position, analysis in enumerate(analyses):
        if languages.get(analysis.language).has_models and len(analysis.words) <= SHORT_TEXT:
            for mention in (one for one in analysis.mentions if one.closes and one.key in nouns):
                for modifier in _modifiers(analysis, mention):
                    found[mention.key, content_stems(modifier, "en")][modifier] += 1
                    documents[mention.key, content_stems(modifier, "en")].add(position)
    return [
        _modified(nouns[key], min(found[key, stems], key=lambda form: (-found[key, stems][form], form)), own)
        for (key, stems), own in documents.items()
        if len(own) >= LEAST_DOCUMENTS and stems and not set(stems) & set(nouns[key].stems)
    ]


def _modifiers(analysis: Analysis, mention: Mention) -> Iterator[str]:
    words, tags = [word.lower() for word in analysis.words], analysis.tags
    for after in range(mention.stop, min(mention.stop + REACH, len(words))):
        state = (tags[after] in "DV" and words[after].endswith(("ed", "en"))) or words[after] in ("pending", "missing")
        if (
            state
            and LINKING.fullmatch("".join(f"{word} " for word in words[mention.stop : after]))
            and _tells(words[after])
        ):
            yield words[after]
    before = mention.start - 1
    while before > 0 and (words[before] in BEFORE_AN_OBJECT or tags[before] in "NJ"):
        before -= 1
    if tags[before] in "VG" and _tells(words[before]) and (gerund := _gerund(words[before])):
        yield gerund


def _tells(verb: str) -> bool:
    return verb not in languages.get("en").function_words and verb not in languages.get("en").word_list("light-verbs")


def _gerund(verb: str) -> str | None:
    """Return the commonest of the spellings that the verb's -ing form might have, if everyday English has any."""
    forms = [verb] if verb.endswith("ing") else [verb.removesuffix("e") + "ing", verb + "ing", verb + verb[-1] + "ing"]
    best = max(forms, key=lambda form: zipf(form, "en"))
    return best if zipf(best, "en") > 2.5 else None


def _modified(noun: Term, modifier: str, documents: set[int]) -> Term:
    stems = content_stems(modifier, "en")
    return replace(
        noun,
        key=modifier + noun.key,
        words=(modifier, *noun.words),
        stems=stems + noun.stems,
        core=noun.core | set(stems),
        documents=documents,
        stressed=set(),
        spell=partial(_spelling, modifier, noun),
        quality=QUALITY,
    )


def _spelling(modifier: str, noun: Term) -> Spelling:
    text = f"{modifier} {noun.spelling.running}"
    return Spelling(heading(text), text)
