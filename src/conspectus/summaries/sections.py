"""Finding the sections that matter to a summary: a document's own abstract, its asides, and its references."""

import re

from conspectus.summaries.furniture import CAPTION

LONGEST_ABSTRACT = 4000  # Characters. A text no longer than this is taken as a whole.
LATEST_ABSTRACT = 12_000
LONGEST_THANKS = 2500

_HEADING = r"^[ \t#*]*(?:(?:\d{1,2}|[IVX]{1,4})\.?\s+)?"
_ABSTRACT = re.compile(
    r"^[ \t#*]*(?:(?i:abstract|(?:executive )?summary|zusammenfassung|kurzfassung"
    r"|аннотация|摘 ?要|要旨|抄録|초록|요약|الملخص)[ \t*]*(?:\r?$|[:：.—–-])"
    r"|A(?:bstract|BSTRACT) (?=[A-Z]))",
    re.M,
)
_AFTER_ABSTRACT = re.compile(
    rf"{_HEADING}(?:(?:introduction|einleitung|einführung|(?:table of )?contents|inhalt(?:sverzeichnis)?"
    r"|introducción|introdução|introduzione|inleiding|введение|引言|はじめに|서론|المقدمة)[ \t*]*\r?$"
    r"|(?-i:INTRODUCTION|Key ?[Ww]ords|KEY ?WORDS|Index Terms|CCS C|Categories and Subject|Schlagw|Schlüsselw))",
    re.M | re.I,
)
_REFERENCES = re.compile(
    rf"{_HEADING}(?:references|bibliography|works cited|literature cited|literatur(?:verzeichnis)?"
    r"|quellen(?:verzeichnis)?|einzelnachweise|références|bibliographie|referencias|referências|bibliograf[ií]a"
    r"|literatuur|(?:список )?литератур[аы]|[参參]考文[献獻]|참고 ?문헌|المراجع)[ \t:*]*\r?$",
    re.M | re.I,
)
_THANKS = re.compile(rf"{_HEADING}(?:acknowledge?ments?|danksagung(?:en)?|funding|impressum)[ \t:*]*\r?\n", re.M | re.I)
_ANY_HEADING = re.compile(r"^(?=\S)[^\n]{2,50}(?<![.,!:;\s-])\r?\n\s*[A-ZÄÖÜ\d]", re.M)


def asides(text: str) -> list[range]:
    """Return the offsets of the captions, and of the acknowledgements up to the next heading."""
    if "\n" not in text:
        return []
    found = [range(*caption.span()) for caption in CAPTION.finditer(text)]
    for heading in _THANKS.finditer(text):
        following = _ANY_HEADING.search(text, heading.end(), heading.end() + LONGEST_THANKS)
        found.append(range(heading.start(), following.start() if following else heading.end() + LONGEST_THANKS))
    return found


def abstract(text: str) -> tuple[int, int] | None:
    """Return the span of a long document's abstract, if a heading announces one."""
    found = _ABSTRACT.search(text, 0, LATEST_ABSTRACT) if len(text) > LONGEST_ABSTRACT else None
    if not found:
        return None
    after = _AFTER_ABSTRACT.search(text, found.end(), found.end() + LONGEST_ABSTRACT)
    return found.start(), after.start() if after else found.end() + LONGEST_ABSTRACT // 2


def references(text: str) -> int:
    """Return where the references begin, or the text's length. A table of contents names them too, but early."""
    found = _REFERENCES.search(text, len(text) // 4) if "\n" in text else None
    return found.start() if found else len(text)
