"""Splitting a text into sentences."""

from bisect import bisect_left
from collections.abc import Iterator

import sentencex

from conspectus.text import boilerplate
from conspectus.text.tokens import tokenize


def split_sentences(text: str, language: str) -> Iterator[tuple[int, int, list[str]]]:
    """Yield the span and the words of each sentence."""
    for begin, end in boilerplate.notices(text):
        text = text[:begin] + " " * (end - begin) + text[end:]
    words, spans = tokenize(text)
    begins = [begin for begin, _ in spans]
    for found in sentencex.get_sentence_boundaries(language, text.encode(errors="replace").decode()):
        start = bisect_left(begins, found["start_index"] + boilerplate.label_length(found["text"]))
        stop = bisect_left(begins, found["end_index"])
        if start < stop:
            yield spans[start][0], spans[stop - 1][1], words[start:stop]
