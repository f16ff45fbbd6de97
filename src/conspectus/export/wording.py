"""Wording that the exports share."""

import re

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    """Return the text without line breaks and control characters, which steer a terminal and are illegal in XML."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def counted(number: int, noun: str) -> str:
    """Return "1 topic" or "1,200 topics"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
