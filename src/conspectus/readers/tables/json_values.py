"""Parsing JSON within limits."""

import json
import re
from typing import Any

from conspectus.readers import limits

HALF_CHARACTER = re.compile(r"\\u[dD][89a-fA-F]")
TOO_DEEP = f"nested more than {limits.NESTING} levels deep"
# By how the parser's own message starts.
FAULTS = {
    "Unterminated": "a quote that is not closed",
    "Expecting ','": "a missing comma or a stray quote",
    "Expecting ':'": "a missing colon",
    "Expecting property": "a key without double quotes, or a comma too many",
    "Expecting value": "a value that is missing or lacks its quotes",
    "Extra data": "more text after its end",
    "Invalid \\": "a stray backslash",
}


def parse(text: str) -> Any:
    """Return the value of JSON text, in a form that can be written again. Raises ValueError."""
    try:
        value = json.loads(text, parse_constant=lambda _: None, strict=False)
    except RecursionError:
        raise ValueError(TOO_DEEP) from None
    except json.JSONDecodeError:
        raise
    except ValueError:
        raise ValueError("a number has thousands of digits") from None
    if text.count("[") + text.count("{") > limits.NESTING:
        _check_depth(value)
    if HALF_CHARACTER.search(text):  # Half of an emoji, left by a program that cut a string, is not Unicode.
        value = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    return value


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(limits.NESTING):
        nested = (item for item in level if isinstance(item, dict | list))
        if not (level := [part for item in nested for part in (item.values() if isinstance(item, dict) else item)]):
            return
    raise ValueError(TOO_DEEP)


def problem(error: ValueError) -> str:
    """Return what is wrong with some JSON, in a few words."""
    if isinstance(error, json.JSONDecodeError):
        is_cut_off = error.pos >= len(error.doc.rstrip())
        fault = next((words for start, words in FAULTS.items() if error.msg.startswith(start)), "a stray character")
        return f"broken JSON, {'cut off' if is_cut_off else fault}"
    return str(error)
