"""The lines of a PDF, with where and how large each is printed."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median_high
from typing import Any

HYPHEN = "\x02"  # PDFium's mark for a hyphen that ends a line; it then leaves the line end out.
LINE = re.compile(r"[^\r\n\x02]+\x02?")
ACCENTS = {"¨": "\u0308", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c"}
UNPRINTED = re.compile(r"[\x00\x01\x03-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff]")
BOLD = re.compile(rb"bold|black|demi|medi|cmbx|sfbx|TB$|-B$", re.I)
SAMPLES = 5
EDGE_LINES = 2


@dataclass(frozen=True, slots=True)
class Line:
    """A line of text. `base` is the height of its baseline above the foot of the page, in points."""

    text: str
    page: int
    left: float
    right: float
    base: float
    size: float
    is_bold: bool


def of_page(page: Any, number: int) -> list[Line]:
    """Return a page's lines in the order that the file draws them, without those that run up the margin."""
    import pypdfium2.raw as pdfium

    text_page = page.get_textpage()
    # One by one, because the text as a whole has other positions than the characters.
    codes = (pdfium.FPDFText_GetUnicode(text_page.raw, n) for n in range(text_page.count_chars()))
    text = "".join(chr(min(code, 0x10FFFF)) for code in codes).replace("\ufffe", HYPHEN).replace("\xad", HYPHEN)
    found = list(_lines(text_page, text, number))
    text_page.close()
    turns = Counter(turn for turn, line in found for _ in line.text)
    return [line for turn, line in found if turn == turns.most_common(1)[0][0]]


def _lines(text_page: Any, text: str, page: int) -> Iterator[tuple[int, Line]]:
    for found in LINE.finditer(text):
        printed = [n for n in range(*found.span()) if not text[n].isspace()]
        if not (words := _tidy(found[0])).strip(HYPHEN):
            continue
        sample = printed[:: len(printed) // SAMPLES + 1]
        sizes, bases, turns, bolds = zip(*(_type(text_page, n) for n in sample), strict=True)
        left, right = text_page.get_charbox(printed[0])[0], text_page.get_charbox(printed[-1])[2]
        yield median_high(turns), Line(words, page, left, right, median_high(bases), median_high(sizes), all(bolds))


def _type(text_page: Any, n: int) -> tuple[float, float, int, bool]:
    """Return a character's size, baseline, quarter turns and boldness."""
    import pypdfium2.raw as pdfium

    matrix, x, y, font = pdfium.FS_MATRIX(), ctypes.c_double(), ctypes.c_double(), ctypes.create_string_buffer(200)
    pdfium.FPDFText_GetMatrix(text_page.raw, n, matrix)
    pdfium.FPDFText_GetCharOrigin(text_page.raw, n, x, y)
    pdfium.FPDFText_GetFontInfo(text_page.raw, n, font, len(font), None)
    size = abs(pdfium.FPDFText_GetFontSize(text_page.raw, n)) * math.hypot(matrix.c, matrix.d)
    turn = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4 if math.isfinite(matrix.a + matrix.b) else 0
    return round(size, 1), y.value, turn, bool(BOLD.search(font.value))


def _tidy(text: str) -> str:
    """Return a line with its ligatures spelled out, and the accents that TeX prints apart on their letters."""
    text = UNPRINTED.sub("", text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore"))
    text = re.sub("[\ufb00-\ufb06]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    text = re.sub(r"([¨´ˆ˜ˇ]) ?([aeiouyAEIOU]|(?<=[ˇ˜])[cnrszCSZ])", lambda found: found[2] + ACCENTS[found[1]], text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def without_margins(pages: Sequence[list[Line]]) -> list[Line]:
    """Return the lines of all pages, without page numbers and the heads and feet that recur."""

    def key(line: Line) -> tuple[str, float]:
        return re.sub(r"[\d\s]+", "", line.text), round(line.size, 0)

    by_height = [sorted(page, key=lambda line: line.base) for page in pages]
    edges = {line for lines in by_height for line in lines[:EDGE_LINES] + lines[-EDGE_LINES:]}
    uses = Counter(found for found, _ in {(key(line), line.page) for line in edges})
    least = 2 if len(pages) <= 5 else 3
    margins = {line for line in edges if uses[key(line)] >= least or not key(line)[0]}
    return [line for page in pages for line in page if line not in margins]
