"""What a page says of itself at its start."""

import re

OPENING_WORDS, MOST_WORDS = 80, 200  # From 200 words on, details begin to name the topics.
PROSE_WORDS = 8  # A shorter block is a heading, a byline or a cell.
NUMBERING = re.compile(
    r"((Chapter|Part|Appendix|Kapitel|Teil|Anhang)\s+(\d+|[IVX]+|[A-Z])[.:]|\d\d?(\.\d+)*\.)\s+(?=\S)"
)
DATED = re.compile(
    r"\d+\.\s+(Jan|Feb|Mär|Apr|Mai|Ju[nl]|Aug|Sep|Okt|Nov|Dez|Jahrhundert)(uar|ruar|z|il|i|ust|\w+ber)?\b"
)


def opening(text: str) -> str:
    """Return a text's first paragraphs or, if it has none, its first words."""
    blocks = [block.split() for block in text.split("\n\n")]
    taken, count = [], 0
    for words in [words for words in blocks if len(words) >= PROSE_WORDS] or blocks:
        taken.append(" ".join(words[: MOST_WORDS - count]))
        if (count := count + len(words)) >= OPENING_WORDS:
            break
    return "\n\n".join(taken)


def unnumbered(title: str) -> str:
    """Return a title without its number in a book, which means nothing elsewhere. A German date keeps its day."""
    found = NUMBERING.match(title)
    return title[found.end() :] if found and not DATED.match(title) else title
