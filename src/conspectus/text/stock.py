"""What many documents share and that is not their subject: a footer, a signature, the handle that they address."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import median

from conspectus.documents import Document
from conspectus.text.encoders.static import StaticEncoder
from conspectus.text.vectors import unit

# A handle, or else a sentence, a line, or what a spaced bar or dash sets off.
PASSAGE = re.compile(r"(?<!\w)@\w+|\w(?:[^\n.!?@|–—-]++|(?<=\w)@|[.!?](?=\S)|(?<!\s)[|–—-]|-(?=\S))*+[.!?]*")
FEWEST, LEAST_SHARE = 4, 0.01
OWN_WORDS = 5  # Where a document says less than this beside a passage, the passage is what it has to say.
OF_THE_SUBJECT = 0.1  # The mean cosine of a passage with the rest of its documents. Footers have about 0.
OPENING = 500  # Characters.


def stock_passages(documents: Sequence[Document]) -> frozenset[str]:
    """Return the keys of the passages that recur, and that say nothing of the rest of their documents."""
    parted = [{_key(one): one for one in PASSAGE.findall(f"{each.title}\n{each.text}")} for each in documents]
    texts = list({tuple(own): own for own in parted}.values())
    carriers: defaultdict[str, list[int]] = defaultdict(list)
    for row, own in enumerate(texts):
        for key in own:
            carriers[key].append(row)
    shared = {key: rows for key, rows in carriers.items() if len(rows) >= max(FEWEST, LEAST_SHARE * len(texts))}
    if not shared:
        return frozenset()
    rests = [" ".join(one for key, one in own.items() if key not in shared)[:OPENING] for own in texts]
    vectors = StaticEncoder().encode([*rests, *(texts[rows[0]][key] for key, rows in shared.items())])
    contrasts = unit(vectors - vectors[: len(rests)].mean(axis=0))
    own_contrasts = contrasts[: len(rests)] - contrasts[: len(rests)].mean(axis=0)
    return frozenset(
        key
        for (key, rows), passage in zip(shared.items(), contrasts[len(rests) :], strict=True)
        if median(len(rests[row].split()) for row in rows) >= OWN_WORDS
        and (own_contrasts[rows] @ passage).mean() < OF_THE_SUBJECT
    )


def without(document: Document, stock: Collection[str]) -> Document:
    """Return the document with spaces for its stock passages, so that all else stays in its place."""

    def blanked(text: str) -> str:
        return PASSAGE.sub(lambda found: " " * len(found[0]) if _key(found[0]) in stock else found[0], text)

    return replace(document, title=blanked(document.title), text=blanked(document.text)) if stock else document


def _key(passage: str) -> str:
    return re.sub(r"\d+", "0", " ".join(passage.casefold().split())).rstrip(".,!?")
