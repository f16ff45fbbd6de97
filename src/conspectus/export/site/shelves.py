"""What a directory lists under a topic, and what it says of each link."""

from collections.abc import Iterable, Mapping

from conspectus.documents import Document
from conspectus.export.outline import Entry
from conspectus.export.wording import one_line

KEYPHRASES = 5


def own_documents(entry: Entry, by_id: Mapping[str, Document]) -> list[Document]:
    """Return a topic's documents that none of its narrower topics lists."""
    below = {id_ for narrower in entry.narrower for id_ in narrower.topic.documents}
    return best_first(by_id[id_] for id_ in entry.topic.documents if id_ not in below)


def best_first(documents: Iterable[Document]) -> list[Document]:
    """Return the documents that have a summary first, each kind by the score that a crawl gave."""

    def rank(document: Document) -> tuple[bool, float]:
        score = document.fields.get("score")
        return not summary_of(document), -score if isinstance(score, int | float) else 0

    return sorted(documents, key=rank)


def keyphrases_of(document: Document) -> list[str]:
    """Return a document's best keyphrases."""
    listed = document.fields.get("keyphrases")
    phrases = (
        [one.get("text", "") if isinstance(one, dict) else one for one in listed] if isinstance(listed, list) else []
    )
    return [one_line(str(phrase)) for phrase in phrases[:KEYPHRASES]]


def summary_of(document: Document) -> str:
    """Return a document's summary, if it has one."""
    return one_line(str(document.fields.get("summary") or ""))
