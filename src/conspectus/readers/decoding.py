"""From bytes to text."""

import codecs
import math
import re

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding, identify_sig_or_bom

UNICODE = ("utf_8", "utf_16")
IMPLIED = ("utf", "ascii", "latin_1", "cp1252")  # Files declare these whatever they hold.
STRAY_BYTES = "conspectus.stray_bytes"
UNASSIGNED = "\x81\x8d\x8f\x90\x9d\ufffd"
REST_OF_LINE = re.compile(rb"[^\r\n]+")


def decoded(content: bytes, content_type: str = "") -> tuple[str, bool]:
    """Return the text, and whether all of it is Unicode or in a declared encoding. The rest is Windows-1252."""
    declared = any_specified_encoding(content_type.encode() + b" " + content[:4096])
    encodings = [*UNICODE, *([declared] if declared and not declared.startswith(IMPLIED) else [])]
    found = from_bytes(content, steps=1, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    fitting = (encoding for match in found for encoding in match.could_be_from_charset)
    return content.decode(min(fitting, key=encodings.index, default=_marked(content)), STRAY_BYTES), bool(found)


def _marked(content: bytes) -> str:
    return identify_sig_or_bom(content)[0] or UNICODE[0]


def _windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Return a line from its first stray byte on. Byte by byte, the end of „Fuß“ would pass for UTF-8."""
    assert isinstance(error, UnicodeDecodeError)
    if error.encoding != "utf-8":
        return "\ufffd", error.end
    rest = REST_OF_LINE.match(error.object, error.start)
    assert rest is not None
    if rest[0].decode(errors="ignore").isascii():
        return rest[0].decode("cp1252", "replace"), rest.end()
    import ftfy

    return ftfy.fix_encoding(rest[0].decode("sloppy-windows-1252")), rest.end()


codecs.register_error(STRAY_BYTES, _windows_1252)


def is_other_encoding(content: bytes, text: str) -> bool:
    """Tell whether more bytes are unknown even to Windows-1252 than a few stray ones explain."""
    unknown = sum(text.count(character) - content.count(character.encode()) for character in UNASSIGNED)
    return unknown > 2 and unknown > len(_mixed_lines(content))


def odd_lines(content: bytes, text: str) -> list[int]:
    """Return the lines that are not in the encoding of the others."""
    return _mixed_lines(content) or [n for n, line in enumerate(text.split("\n"), 1) if "\ufffd" in line]


def _mixed_lines(content: bytes) -> list[int]:
    """Return the lines that are not UTF-8 in a file that is, or the other way round."""
    if _marked(content) != UNICODE[0] or content.decode(errors="ignore").isascii():
        return []
    lines = [(n, *_counts(line)) for n, line in enumerate(content.splitlines(), 1) if not line.isascii()]
    unicode, stray = [n for n, good, bad in lines if good >= bad], [n for n, _, bad in lines if bad]
    return min(stray, unicode, key=len)


def _counts(line: bytes) -> tuple[int, int]:
    """Return the number of a line's characters that are UTF-8 beyond ASCII, and that of its stray bytes."""
    valid = line.decode(errors="ignore")
    return len(valid) - len(valid.encode("ascii", "ignore")), len(line) - len(valid.encode())
