"""From the lines of a PDF to its headings and paragraphs."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low

from conspectus.readers.texts.pdf_lines import HYPHEN, Line

SAME_SIZE = 0.06  # Sizes within this share of each other are one type.
WIDE_GAP = 1.25  # A step this many times the usual one parts paragraphs.
ASIDES = 40  # At most this many captions, footnotes and table cells interrupt a paragraph.
SENTENCE_END = re.compile(r"[.!?:。][\"”’)\]]*\d{0,2}\Z")
ITEM = re.compile(r"[•▪◦■●]|\[\d+\] [A-Z]")
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
BROKEN = re.compile(rf"(?<![^\W\d_])([^\W\d_]*){HYPHEN} ?([^\W\d_]*)")


def body_size(lines: Sequence[Line]) -> float:
    """Return the size in which most of the text is printed."""
    sizes = Counter[float]()
    for line in lines:
        sizes[line.size] += len(line.text)
    return sizes.most_common(1)[0][0]


def same_size(one: float, other: float) -> bool:
    """Tell whether two sizes are those of one type."""
    return abs(one - other) <= SAME_SIZE * max(one, other)


def text(lines: Sequence[Line]) -> str:
    """Return the lines as headings and paragraphs, parted by blank lines."""
    if not lines:
        return ""
    steps = [
        (a.base - b.base) / a.size for a, b in pairwise(lines) if a.size == b.size > 0 and a.base - b.base > a.size / 2
    ]
    step, blocks = median_low(steps or [1.2]), [[lines[0]]]
    for line, following in zip(lines[1:], [*lines[2:], lines[-1]], strict=False):
        if _starts_block(blocks[-1], line, following, step):
            blocks.append([])
        blocks[-1].append(line)
    return joined("\n\n".join(" ".join(line.text for line in block) for block in _resumed(blocks, body_size(lines))))


def _starts_block(block: list[Line], line: Line, following: Line, step: float) -> bool:
    last, drop = block[-1], block[-1].base - line.base
    if line.page == last.page and abs(drop) < last.size / 2:  # A subscript or a formula broke the line.
        return False
    if not same_size(last.size, line.size) or ITEM.match(line.text):
        return True
    if line.page != last.page or drop < 0 or drop > WIDE_GAP * step * last.size:
        return True
    if last.text.endswith(HYPHEN) or line.text[0].islower():
        return False
    ended = bool(SENTENCE_END.search(last.text))
    if last.is_bold != line.is_bold and (ended or block[0].is_bold):
        return True
    margin = max(line.right, following.right if abs(following.left - line.left) < 3 * line.size else 0, block[0].right)
    first_word = (line.right - line.left) * (len(line.text.split()[0]) + 2) / len(line.text)
    had_room = margin - last.right > first_word + 2 * last.size
    is_indented = line.left - last.left > last.size / 2 and line.left - following.left > last.size / 2
    return (ended and is_indented) or (had_room and (ended or len(block) == 1))


def _resumed(blocks: list[list[Line]], size: float) -> list[list[Line]]:
    """Return the blocks with each paragraph whole that a new column, a page or a figure had cut."""
    whole: list[list[Line]] = []
    unfinished: list[Line] = []
    asides = 0
    for block in blocks:
        is_body = same_size(block[0].size, size) and not block[0].is_bold
        if is_body and unfinished and asides <= ASIDES and _resumes(unfinished[-1], block[0], asides):
            unfinished += block
            block = unfinished
        else:
            whole.append(block)
            asides += 1
        if is_body and (len(block) > 1 or block[0].text.endswith(HYPHEN)) and not re.match(r"Fig|Tab", block[0].text):
            unfinished, asides = [] if SENTENCE_END.search(block[-1].text) else block, 0
    return whole


def _resumes(last: Line, line: Line, asides: int) -> bool:
    has_turned = line.page != last.page or line.base > last.base
    is_prose = len(line.text.split()) > 5 or bool(SENTENCE_END.search(line.text))
    return (line.text[0].islower() and (is_prose or not asides)) or (has_turned and is_prose and not asides)


def joined(text: str) -> str:
    """Return the text with its broken words whole. The text's own spelling tells which hyphens belong."""
    words = set(WORD.findall(BROKEN.sub(" ", text)))
    spellings = {word.lower() for word in words}

    def whole(found: re.Match[str]) -> str:
        start, end = found[1], found[2]
        if (start + end).lower() in spellings and start and end:
            return start + end
        are_words = len(start) > 3 and len(end) > 3 and start.lower() in spellings and end in words
        is_compound = f"{start}-{end}".lower() in spellings or are_words or (end[:1].isupper() != start.isupper())
        return f"{start}-{end}" if is_compound or not start or not end else start + end

    return BROKEN.sub(whole, text)
