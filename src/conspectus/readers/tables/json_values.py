"""Parsing JSON within limits."""

import json
import re
from typing import Any

from conspectus.readers import limits

HALF_CHARACTER = re.compile(r"\\u[dD][89a-fA-F]")
TOO_DEEP = f"nested more than {limits.NESTING} levels deep"


def parse(text: str) -> Any:
    """Return the value of JSON text, in a form that can be written again. Raises ValueError."""
    try:
        value = json.loads(text, parse_constant=lambda _: None, strict=False)
    except RecursionError:
        raise ValueError(TOO_DEEP) from None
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
        return f"broken JSON, {error.msg[0].lower()}{error.msg[1:].removesuffix(' at').removesuffix(' starting')}"
    return str(error)
