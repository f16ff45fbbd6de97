"""Where links stand in a document's text."""

from collections.abc import Iterator, Sequence

from conspectus.knowledge.linking.linker import Link
from conspectus.text.analysis import Analysis
from conspectus.text.tokens import tokenize


def character_spans(analysis: Analysis, links: Sequence[Link]) -> Iterator[tuple[Link, tuple[int, int]]]:
    """Yield the links of the text, and not those of the title, each with its span of characters."""
    text, spans = analysis.document.text, dict[int, tuple[int, int]]()
    for sentence in analysis.sentences if links else ():
        found = zip(*tokenize(text[sentence.begin : sentence.end], analysis.language), strict=True)
        for place in range(sentence.start, sentence.stop):  # The analysis lacks the words of a copyright notice.
            wanted = analysis.words[place].lower()
            if span := next((span for word, span in found if word.lower() == wanted), None):
                spans[place] = (sentence.begin + span[0], sentence.begin + span[1])
    for link in links:
        if link.start in spans and link.stop - 1 in spans:
            start, end = spans[link.start][0], spans[link.stop - 1][1]
            ending = analysis.words[link.stop - 1][-link.cut :] if link.cut else ""
            yield link, (start, start + len(text[start:end].removesuffix(ending)))
