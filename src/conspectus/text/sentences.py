"""Splitting a text into sentences. A heading, a list item or a line of an address counts as one."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

import sentencex

from conspectus.text import boilerplate, languages
from conspectus.text.tokens import tokenize

WIDEST_WRAP = 160  # No editor or page wraps lines this late, so a text with longer ones has a paragraph on each.
FULL_LINE = 0.6  # The share of the usual width that a line reaches if it was wrapped, rather than ended.
LONGEST_QUOTATION = 500  # Past this, a stray quotation mark or bracket has swallowed several sentences.

CAPITALS, SMALL = "A-ZÀ-ÖØ-ÞŒА-ЯЁ", "a-zß-öø-ÿœа-яё"
_BULLET = re.compile(rf"\s*(?:[•·▪◦‣*#]+|[-–]|\(?\d{{1,2}}[.)])\s+[{CAPITALS}¿¡]|\s*[•·▪◦‣]")
_OPENING = re.compile(rf"\s*(?:[\"'“„‘(\[<]|«\s?)?[{CAPITALS}¿¡\d]")
_ENCLOSING = re.compile(r"[\"'“”„‘’«»()\[\]]")
# The splitter would cut a sentence at "(1)" and "(2)", and let the last item run to the end of the paragraph.
_ITEM_NUMBER = re.compile(r" \(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\)(?= )")
# A straight quotation mark belongs to the sentence that it touches.
_AFTER_OPENING_MARK, _AT_CLOSING_MARK = re.compile(r"(?<=\s[\"'“„‘(\[])\S"), re.compile(r"(?<=\S)[\"']\s")
# A full stop inside a name (ASP.NET), before a number (Eq. 4), or that ends no word before a small letter (sp. nov).
_FALSE_END = re.compile(
    r"(?<=\w\.)[A-Z\d]{2}"
    r"|(?<=\. )(?:(?<=\b(?:Eq|Ch|No|Nr|Bd|pp)\. )|(?<=\b(?:Eqs|Eqn|Ref|Tab|Abs|Art|Kap|Vol)\. ))[(\[]?\d"
    r"|(?<=[.?!] )(?:(?<=\bapprox\. )|(?<=\b(?:sp|al|vs|cf|ca)\. )|(?<=\b(?:spp|var|etc|esp)\. )|(?<=\b\w\. )"
    r"|(?<=\b(?:resp|incl)\. )|(?<=[A-Z]{2}[?!] ))[a-z]+\b"
    rf"|(?<=[?!][\"“”’«»] )(?:\(\D|[{SMALL}])"  # Nor does a quoted exclamation end the sentence that goes on.
)


def split_sentences(text: str, language: str) -> Iterator[tuple[int, int, list[str]]]:
    """Yield the span and the words of each sentence."""
    for begin, end in boilerplate.notices(text):
        text = text[:begin] + " " * (end - begin) + text[end:]
    words, spans = tokenize(text, language)
    begins = [begin for begin, _ in spans]
    text = text.encode(errors="replace").decode()
    cuts = [cut for block in pairwise(_blocks(text, language)) for cut in _starts(text, *block, language)]
    for begin, end in pairwise([*cuts, len(text)]):
        label = boilerplate.label_length(text[begin:end], language)
        start, stop = bisect_left(begins, begin + label), bisect_left(begins, end)
        if start < stop:
            yield spans[start][0], spans[stop - 1][1], words[start:stop]


def _blocks(text: str, language: str) -> list[int]:
    """Return the offsets of the text's two ends and of each line break that the writer meant."""
    lines = text.split("\n")
    width = _wrapping_width([line for line in lines if line.strip()])
    cuts, offset = [0], 0
    for line, following in pairwise(lines):
        offset += len(line) + 1
        if line.strip() and _ends_block(line.rstrip(), following, width, language):
            cuts.append(offset)
    return [*cuts, len(text)]


def _wrapping_width(lines: list[str]) -> float:
    """Return the width at which lines were wrapped; it is infinite if each line is a paragraph or an item."""
    width = sorted(map(len, lines))[len(lines) * 9 // 10] if lines else 0
    is_list = len(lines) > 2 and all(_OPENING.match(line) for line in lines)
    return math.inf if width > WIDEST_WRAP or is_list else width


def _ends_block(line: str, following: str, width: float, language: str) -> bool:
    if not following.strip() or _BULLET.match(following):
        return True
    if (
        not _OPENING.match(following)
        or line[-1] in ",-"
        or line.rpartition(" ")[2] in languages.get(language).function_words
    ):
        return False
    return len(line) + len(following.split()[0]) < FULL_LINE * width


def _starts(text: str, begin: int, end: int, language: str) -> Iterator[int]:
    """Yield where each sentence of a block starts."""
    yield begin
    block = _ITEM_NUMBER.sub(lambda number: " ".ljust(len(number[0]), "X"), text[begin:end])
    block = languages.get(language).masked(block)
    for start, piece in _pieces(block, language):
        inner = _pieces(_ENCLOSING.sub(" ", piece), language) if len(piece) > LONGEST_QUOTATION else [(0, piece)]
        for offset, _ in inner:
            cut = begin + start + offset
            if cut > begin + 1 and not _FALSE_END.match(text, cut):
                yield cut - bool(_AFTER_OPENING_MARK.match(text, cut)) + bool(_AT_CLOSING_MARK.match(text, cut))


def _pieces(text: str, language: str) -> list[tuple[int, str]]:
    return [(found["start_index"], found["text"]) for found in sentencex.get_sentence_boundaries(language, text)]
