"""The apostrophe that keeps a spreadsheet from running a cell as a formula."""

import re

# Text that a spreadsheet would run, or that already looks guarded.
FORMULA = re.compile(r"'*(\s*[=+\-@]|[\t\r])")
NUMBER = re.compile(r"[+-]?(\d+([.,]\d+)*|[.,]\d+)([eE][+-]?\d+)?%?|-+")


def guarded(text: str) -> str:
    """Return the text as a cell that stays text."""
    return f"'{text}" if FORMULA.match(text) and not NUMBER.fullmatch(text) else text


def unguarded(cell: str) -> str:
    """Return the text that `guarded` made a cell of."""
    return cell[1:] if cell.startswith("'") and guarded(cell[1:]) == cell else cell
