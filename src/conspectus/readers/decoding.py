"""From bytes to text."""

import codecs
import math
import re

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding

UNICODE, WINDOWS = ("utf_8", "utf_16"), "cp1252"
IMPLIED = ("utf", "ascii", "latin_1")  # A file that declares one of these and is not Unicode means Windows-1252.
BEYOND_ASCII = re.compile(r"[^\0-\x7f]")


def decoded(content: bytes, content_type: str = "") -> tuple[str, list[int]]:
    """Return the text, and its lines with stray bytes if it is UTF-8 but for those. Raises UnicodeError."""
    declared = any_specified_encoding(content_type.encode() + b" " + content[:4096])
    encodings = [*UNICODE, *([declared] if declared and not declared.startswith(IMPLIED) else [])]
    found = from_bytes(content, steps=1, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    strays = [] if found else _stray_lines(content)
    fitting = (encoding for match in found for encoding in match.could_be_from_charset)
    encoding = min(fitting, key=encodings.index, default=UNICODE[0] if strays else WINDOWS)
    return content.decode(encoding, WINDOWS if strays else "strict"), strays


def _stray_lines(content: bytes) -> list[int]:
    """Windows-1252 may pass for UTF-8 here and there, as "Fuß“" does, but then ftfy sees nothing garbled."""
    from ftfy.badness import is_bad

    lines = [(line, line.decode(errors="replace")) for line in content.splitlines()]
    strays = [n for n, (line, text) in enumerate(lines, 1) if text.encode() != line]
    others = [line for line, text in lines if len(BEYOND_ASCII.findall(text)) >= max(2 * text.count("\ufffd"), 1)]
    is_utf8 = len(others) > len(strays) or any(is_bad(line.decode("sloppy-windows-1252")) for line in others)
    return strays if is_utf8 else []


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode(WINDOWS, "replace"), error.end


codecs.register_error(WINDOWS, _as_windows)
