"""The apostrophe that keeps a spreadsheet from running a cell as a formula."""

import re

# Where a spreadsheet would run what follows, or where that already looks guarded. A cell is not only what commas
# part: one that expects semicolons or tabs splits at those, and at line ends, whatever quotes stand in mid-line.
FORMULA = re.compile(
    r"\A(?='*(?:[\s\x00-\x1f\u200b\ufeff]*[=+\-@]|[\t\r]))"
    r"""|(?<=[;\t])(?='*["\x00\ufeff]*(?:[+\-@]| *=))"""
    # A line may well open with a list's dash or a mention, so there it takes something to compute.
    r"""|(?<=[\r\n])(?='*["\x00\ufeff]*(?: *=|[+\-@] *[A-Za-z0-9_.]*[(|!+*]))"""
)
NUMBER = re.compile(r"[+-]?(\d+([.,]\d+)*|[.,]\d+)([eE][+-]?\d+)?%?|-+")


def guarded(text: str) -> str:
    """Return the text as a cell that stays text."""
    return FORMULA.sub(lambda found: "" if _is_number(text, found.start()) else "'", text)


def unguarded(cell: str) -> str:
    """Return the text that `guarded` made a cell of."""
    if "'" not in cell:
        return cell
    text = re.sub(r"(?:\A|(?<=[;\t\r\n]))'", lambda found: "" if FORMULA.match(cell, found.start()) else "'", cell)
    return text if guarded(text) == cell else cell


def _is_number(text: str, start: int) -> bool:
    found = NUMBER.match(text, start)
    return bool(found and text[found.end() : found.end() + 1] in ("", ";"))
