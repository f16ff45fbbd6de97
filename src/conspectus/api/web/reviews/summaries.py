"""Rating a summary, sentence by sentence and as a whole (Henß 6.5)."""

from collections.abc import Sequence
from itertools import islice

from conspectus.api.web.reviews.items import PRODUCT, Form, Item, Rival, Scale, good_parts, one_source_each
from conspectus.workspace.maps import Stored

MOST_SENTENCES = 12
AGREEMENT = ("Not at all", "Slightly", "Mostly", "Strongly")
FORM = Form(
    Scale("How much does each sentence tell of the document?", ("Nothing", "Little", "Some", "Much")),
    (
        Scale("Together, the sentences describe the document well enough.", AGREEMENT),
        Scale("With minimal corrections, the summary could be published.", AGREEMENT),
        Scale("The sentences would make it easier to write a summary.", AGREEMENT),
    ),
)


def prepare(stored: Stored, rival: Rival) -> tuple[list[str], list[Item]]:
    """The baseline is the text's first sentences, as many as the product takes."""
    from conspectus.api.summaries import summarize

    sources = [PRODUCT, rival.name("The first sentences")]
    if not (documents := rival.drawn(stored.data.documents)):
        return sources, []
    ours = list(map(_sentences, summarize(documents)))
    if rival.model:
        theirs = list(map(_sentences, summarize(documents, model=rival.model)))
    elif rival.field:
        given = (one.fields[rival.field] for one in documents)
        theirs = [_sentences(str(value[0] if isinstance(value, list) else value)) for value in given]
    else:
        theirs = [_sentences(one.text)[: len(own)] for one, own in zip(documents, ours, strict=True)]
    return sources, one_source_each(documents, [ours, theirs])


def examples(item: Item, ratings: Sequence[int]) -> list[Item]:
    """A document's summary is the sentences that tell some or much."""
    from conspectus.summaries.words import running_text

    summary = running_text([part["text"] for part in good_parts(item, ratings)])
    return [item["record"] | {"summary": summary}] if summary else []


def _sentences(text: str) -> list[str]:
    from conspectus.text.languages import detection
    from conspectus.text.sentences import split_sentences

    found = split_sentences(text, detection.detect(text[: detection.SAMPLE_CHARACTERS]))
    return [text[begin:end] for begin, end, _ in islice(found, MOST_SENTENCES)]
