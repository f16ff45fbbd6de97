"""Finding what publishers put around an abstract: section labels, copyright lines and the like."""

import re
from functools import cache

from conspectus.text import languages

_SECTIONS = (
    "abstract|aims?|background|conclusions?|context|design|discussion|findings|hypothesis|implications|importance"
    "|interpretation|interventions?|introduction|key ?words|limitations|materials?|measurements?|measures?|methodology"
    "|methods?|objectives?|originality|outcomes?|participants|patients|purpose|rationale|relevance|results?|settings?"
    "|significance|subjects|summary|value|approach|sources|selection|extraction|synthesis|registration|funding"
)
_NOTICE = re.compile(
    r"©|\([Cc]\) ?(?:19|20)\d\d|\b(?:Crown )?(?i:copyright),? (?:©|\([Cc]\)|(?:19|20)\d\d)|(?i:all rights reserved)"
    r"|This article is protected by copyright|Published by [A-Z]|\(?(?i:PsycINFO Database)|\(?ABSTRACT (?:TRUNC|FROM)"
    r"|(?i:this is an open.access article)|(?i:alle rechte vorbehalten)|(?:TRIAL|Trial) (?i:registration)"
    r"|(?:Our |The )?(?i:(?:source )?codes?(?: and \w+)? (?:is|are|will be) (?:\w+ ){0,2}(?:available|released))"
)
# Every notice has one of these. Looking for them is much faster than the pattern.
_CUES = ("©", "(c)", "copyright", "rights reserved", "published by", "psycinfo", "abstract ", "access article",
         "vorbehalten", "registration", "available", "released")  # fmt: skip
LONGEST_NOTICE = 400


def label_length(sentence: str, language: str) -> int:
    """Return the length of the section label that opens a sentence, as in "METHODS: We..."; 0 without one."""
    match = _label(language).match(sentence)
    return match.end() if match else 0


@cache
def _label(language: str) -> re.Pattern[str]:
    own = languages.get(language)
    sections = "|".join([_SECTIONS, *own.lines("sections.txt"), *languages.get(own.guest).lines("sections.txt")])
    return re.compile(
        rf"\s*(?:(?i:(?:[\w/&,]+[ /]){{0,4}}(?:{sections})\s?:)|(?i:{sections})\s?[.–—]\s"
        rf"|(?=[A-ZÉ]{{3}})(?:[A-Z/&,]+ ){{0,3}}(?i:{sections})(?<![a-z]) (?=[A-Z][a-z ])|[A-Z][A-Z/&, ]{{8,40}}:)\s*"
    )


def notices(text: str) -> list[tuple[int, int]]:
    """Return the spans of copyright lines and the like. One that closes the text runs to its end."""
    if not any(map(text.lower().__contains__, _CUES)):
        return []
    spans = []
    for match in _NOTICE.finditer(text):
        rest = text[match.end() : match.end() + LONGEST_NOTICE]
        closing = len(rest) < LONGEST_NOTICE and match.start() > len(text) / 3
        end = None if closing else re.search(r"\n|(?<=[a-z)]{2})\.\s", rest)
        spans.append((match.start(), match.end() + (end.end() if end else len(rest))))
    return spans
