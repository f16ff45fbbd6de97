"""Linking the phrases of documents to concepts."""

from collections.abc import Sequence
from typing import Any

from conspectus.documents import Document
from conspectus.files import PathLike
from conspectus.knowledge import Concept, open_knowledge
from conspectus.knowledge.linking import Link, link_documents
from conspectus.knowledge.linking.linker import THRESHOLD
from conspectus.knowledge.linking.offsets import character_spans
from conspectus.text.analysis import analyse_all


def link(
    documents: Sequence[Document], knowledge: PathLike, *, threshold: float | None = None, language: str | None = None
) -> list[dict[str, Any]]:
    """Return a line for each document, with the links in its text. Its title serves as context only."""
    with open_knowledge(knowledge) as source:
        analyses = analyse_all(documents, language)
        links = link_documents(analyses, source, threshold=THRESHOLD if threshold is None else threshold)
        concepts = source.concepts(dict.fromkeys(link.concept for own in links for link in own))
        by_id = source.about.kind == "wiki"

    def line(span: tuple[int, int], found: Link, concept: Concept) -> dict[str, Any]:
        title = concept.id if by_id else concept.name
        return {"start": span[0], "end": span[1], "title": title, "uri": concept.uri, "score": round(found.score, 3)}

    return [
        {
            "id": analysis.document.id,
            "links": [line(span, found, concepts[found.concept]) for found, span in character_spans(analysis, own)],
        }
        for analysis, own in zip(analyses, links, strict=True)
    ]
