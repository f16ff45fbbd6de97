"""The kinds that documents give of a class: "antipsychotics such as olanzapine", "the agonist clonidine"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from conspectus.text import languages
from conspectus.text.analysis import Analysis
from conspectus.text.languages.frequencies import zipf
from conspectus.text.phrases import Mention
from conspectus.text.variants import phrase_key

LEAST_DOCUMENTS = 2
RARE_ZIPF = 2.6
LONGEST_GAP = 6  # Words.
ACRONYM = r"(?:\( \S+ \) )?"
EXAMPLES_FOLLOW = re.compile(ACRONYM + r"(?:[,(] )?(?:such as|like|e\.g\.(?: ,)?|namely) ")
LIST_GOES_ON = re.compile(r"(?:, )?(?:and |or )?")
CLASS_FOLLOWS = re.compile(ACRONYM + r"(?:(?:,|is) an? |(?:and|or) other )(?:(?:new|novel|potent|selective|,|and) )*")


def stated_kinds(analyses: Sequence[Analysis], leaders: Mapping[str, str]) -> set[tuple[str, str]]:
    """Return the key of each class with that of a kind, where several documents state it. Synonyms have `leaders`."""
    counts = Counter[tuple[str, str]]()
    for one in analyses:
        if languages.get(one.language).has_models:
            counts.update({(leaders.get(upper, upper), leaders.get(lower, lower)) for upper, lower in _stated(one)})
    return {(upper, lower) for (upper, lower), count in counts.items() if count >= LEAST_DOCUMENTS and upper != lower}


def _stated(analysis: Analysis) -> Iterator[tuple[str, str]]:
    """A noun phrase names a class by each of its endings, and a kind only as a whole."""
    endings = defaultdict[int, list[Mention]](list)
    for mention in analysis.mentions:
        if mention.closes and "of" not in analysis.words[mention.start : mention.stop]:
            endings[mention.stop].append(mention)
    for whole, *_, last in (own for own in endings.values() if len(own) > 1):
        if analysis.words[whole.start - 1].lower() == "the" and _is_name(analysis.words[last.start]):
            starts = range(whole.start, last.start)
            yield from ((phrase_key(analysis.words[start : last.start], "en"), last.key) for start in starts)
    classes: list[Mention] = []
    for before, after in pairwise(endings.values()):
        if not 0 < after[0].start - before[0].stop <= LONGEST_GAP:
            classes = []
            continue
        gap = "".join(f"{word} " for word in analysis.words[before[0].stop : after[0].start])
        classes = before if EXAMPLES_FOLLOW.fullmatch(gap) else classes if LIST_GOES_ON.fullmatch(gap) else []
        yield from ((one.key, after[0].key) for one in classes)
        if CLASS_FOLLOWS.fullmatch(gap):
            yield from ((one.key, before[0].key) for one in after)


def _is_name(word: str) -> bool:
    """A drug's name is rare, has no plural, and has one of a few endings. Any other noun is the head of its phrase."""
    return (
        word.endswith(("ine", "one", "ide", "ol", "in", "an", "il", "ate", "ab", "ib")) and zipf(word, "en") < RARE_ZIPF
    )
