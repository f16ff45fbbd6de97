"""Finding the runs of words that a knowledge has an entry for."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from conspectus.knowledge.interface import Entry, Knowledge
from conspectus.knowledge.names import name_key, word_keys
from conspectus.text import languages
from conspectus.text.acronyms import is_acronym
from conspectus.text.analysis import Analysis
from conspectus.text.phrases import is_filler
from conspectus.text.variants import word_key

LONGEST_SPOT = 6
CONTENT, INNER, BREAK = range(3)
JOINING = frozenset({"of", "and", "the", "for", "in", "on", "to", "by", "a", "with", "as", "per", "&", "/"})


class Spot(NamedTuple):
    """The phrase `words[start:stop]`, less the last `cut` characters: "-based" in "graphene-based"."""

    key: str
    start: int
    stop: int
    cut: int


def find_spots(analyses: Sequence[Analysis], knowledge: Knowledge) -> tuple[list[list[Spot]], dict[str, Entry]]:
    """Return each document's spots, which may overlap, and their entries."""
    language = knowledge.about.language
    defined = Counter(pair for analysis in analyses for pair in analysis.acronyms.items())
    usual = dict(pair for pair, _ in reversed(defined.most_common()))
    runs = [list(_runs(analysis, usual | analysis.acronyms, language)) for analysis in analyses]
    phrases = _best_phrases(analyses, language) if knowledge.sparing else {run[0]: "" for own in runs for run in own}
    entries = knowledge.lookup(phrases)
    return [[Spot(*run) for run in own if run[0] in entries] for own in runs], entries


def _runs(
    analysis: Analysis, long_forms: Mapping[str, Sequence[str]], language: str
) -> Iterator[tuple[str, int, int, int]]:
    """Yield every run of words that could be a name. An acronym that the documents define stands for its long form."""
    words, keys = analysis.words, word_keys(language)
    roles = [_role(word, analysis.language) for word in words]
    for start, first in enumerate(words):
        if roles[start] != CONTENT:
            continue
        key = ""
        for last in range(start, min(start + LONGEST_SPOT, len(words))):
            word = words[last]
            if roles[last] == BREAK:
                break
            if "-" in word and len(head := word.rpartition("-")[0]) > 2 and _role(head, analysis.language) == CONTENT:
                yield (
                    (key + keys[head] if key else _alone(head, long_forms, language)),
                    start,
                    last + 1,
                    len(word) - len(head),
                )
            key += keys[word]
            if last > start:
                if roles[last] == CONTENT:
                    yield key, start, last + 1, 0
            elif len(first) > 1 and not first.isdigit():
                yield (key if first.islower() else _alone(first, long_forms, language)), start, last + 1, 0
            if last > start and analysis.tags[last] in "VR" and word.islower():  # No name goes on after a verb.
                break


def _alone(word: str, long_forms: Mapping[str, Sequence[str]], language: str) -> str:
    form = long_forms.get(word_key(word, language)) if is_acronym(word) else None
    return name_key(" ".join(form) if form else word, language)


@lru_cache(maxsize=200_000)
def _role(word: str, language: str) -> int:
    if len(word) > 1 and word.isupper():
        return CONTENT
    if word.lower() in languages.get(language).function_words or not any(map(str.isalnum, word)):
        return (
            INNER if word.lower() in JOINING or (not languages.get(language).has_models and word.isalpha()) else BREAK
        )
    return CONTENT


def _best_phrases(analyses: Sequence[Analysis], language: str) -> dict[str, str]:
    """Return the usual spelling of each noun phrase by key, those first that most documents use as a whole."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    weights: defaultdict[str, float] = defaultdict(float)
    for analysis in analyses:
        own: dict[str, float] = {}
        for mention in analysis.mentions:
            words = analysis.words[mention.start : mention.stop]
            if not all(is_filler(word, analysis.language) for word in words):
                key = name_key(phrase := " ".join(words), language)
                spellings[key][phrase] += 1 + 2 * (mention.start > analysis.title_stop)  # Titles capitalise freely.
                own[key] = max(own.get(key, 0), (1 + mention.opens) * (1 + mention.closes) * min(len(words), 2) ** 0.5)
        for key, weight in own.items():
            weights[key] += weight + 2
    return {key: spellings[key].most_common(1)[0][0] for key in sorted(weights, key=lambda key: (-weights[key], key))}
