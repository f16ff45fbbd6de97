"""The phrases of a collection, with the variants, acronyms and synonyms of each joined into one entry."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from conspectus.text.acronyms import initials, is_acronym
from conspectus.text.analysis import Analysis
from conspectus.text.preferences import Preferences
from conspectus.text.spelling import Words
from conspectus.text.variants import phrase_key, word_key


@dataclass(slots=True)
class Entry:
    """One phrase. Documents are positions in the analyses; `opened` and `closed` count as `Mention` has it."""

    key: str
    language: str
    forms: Counter[Words] = field(default_factory=Counter)
    short_forms: Counter[Words] = field(default_factory=Counter)
    closing_forms: Counter[Words] = field(default_factory=Counter)
    counts: Counter[int] = field(default_factory=Counter)
    titles: set[int] = field(default_factory=set)
    opened: int = 0
    closed: int = 0
    whole: int = 0
    preferred: str | None = None


def glossary(analyses: Sequence[Analysis], preferences: Preferences, least: int = 1) -> dict[str, Entry]:
    """Return the phrases that at least `least` documents mention, by key. The analyses are `reworded` ones."""
    shared = _shared_acronyms(analyses)
    keys = [_resolved_keys(analysis, shared, preferences) for analysis in analyses]
    spread = Counter(key for own in keys for key in set(own))
    entries: dict[str, Entry] = {}
    for position, (analysis, own) in enumerate(zip(analyses, keys, strict=True)):
        for mention, key in zip(analysis.mentions, own, strict=True):
            if spread[key] < least:
                continue
            entry = entries.get(key) or entries.setdefault(key, Entry(key, analysis.language))
            forms = entry.forms if key == mention.key else entry.short_forms
            forms[form := tuple(analysis.words[mention.start : mention.stop])] += 1
            if mention.closes and key == mention.key:
                entry.closing_forms[form] += 1
            entry.counts[position] += 1
            entry.opened += mention.opens
            entry.closed += mention.closes
            entry.whole += mention.opens and mention.closes
            if mention.start < analysis.title_stop:
                entry.titles.add(position)
    for analysis in analyses:
        for name, synonym in analysis.replaced:
            if named := entries.get(phrase_key(name, analysis.language)):
                named.short_forms[synonym] += 1
    for entry in entries.values():
        entry.preferred = preferences.synonyms(entry.language).names.get(entry.key)
        _add_long_form(entry, shared)
    return {key: entry for key, entry in entries.items() if not _is_ignored(entry, preferences)}


def _resolved_keys(analysis: Analysis, shared: dict[str, Words], preferences: Preferences) -> list[str]:
    """Return each mention's key with acronyms spelled out. A document's own definition wins."""
    language, long_keys = analysis.language, {}
    for word in filter(is_acronym, set(analysis.words)):
        key = word_key(word, language)
        if key not in preferences.synonyms(language).names and (form := analysis.acronyms.get(key) or shared.get(key)):
            long_keys[word] = phrase_key(form, language)
    keys = []
    for mention in analysis.mentions:
        words, key = analysis.words[mention.start : mention.stop], mention.key
        if not long_keys.keys().isdisjoint(words):
            key = "".join([long_keys.get(word) or word_key(word, language) for word in words])
        keys.append(key)
    return keys


def _shared_acronyms(analyses: Sequence[Analysis]) -> dict[str, Words]:
    """Return the usual long form of each acronym. One that nobody defines takes a phrase with its initials."""
    defined: defaultdict[str, Counter[Words]] = defaultdict(Counter)
    used: set[str] = set()
    for analysis in analyses:
        used.update(word_key(word, analysis.language) for word in set(analysis.words) if is_acronym(word))
        for key, form in analysis.acronyms.items():
            defined[key][form] += 1
    guessed: defaultdict[str, Counter[Words]] = defaultdict(Counter)
    for analysis in analyses:
        for _, start, stop, opens, closes in analysis.mentions:
            if opens and closes and stop - start >= 3 and (key := initials(analysis.words[start:stop])) in used:
                guessed[key][tuple(word.lower() for word in analysis.words[start:stop])] += 1
    repeated = {key: forms for key, forms in guessed.items() if max(forms.values()) >= 3}
    return {key: min(forms, key=lambda form: (-forms[form], form)) for key, forms in (repeated | defined).items()}


def _add_long_form(entry: Entry, shared: dict[str, Words]) -> None:
    """Give an entry that was met only as an acronym its long form, or else let the short forms stand."""
    if not entry.forms:
        acronym, *rest = min(entry.short_forms)
        form = None if rest else shared.get(word_key(acronym, entry.language))
        if form and phrase_key(form, entry.language) == entry.key:
            entry.forms[form] = 1
        else:
            entry.forms, entry.short_forms = entry.short_forms, entry.forms


def _is_ignored(entry: Entry, preferences: Preferences) -> bool:
    forms = (*entry.forms, *entry.short_forms) if preferences.ignored else ()
    return any(preferences.ignores(form, entry.language) for form in forms)
