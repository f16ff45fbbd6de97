"""How good a crawl was."""

from collections.abc import Sequence

from conspectus.crawler.features import Survey
from conspectus.crawler.graph import Graph


def cosine_metrics(graph: Graph, threshold: float) -> dict[str, float]:
    """Return the measures of Henß 4.4.2 for the pages kept, with the examples as the reference.

    Precision is a kept page's cosine to its nearest example, and recall an example's to its nearest kept page.
    `new` is the share of the kept pages that are no example.
    """
    survey = Survey(graph)
    is_kept = survey.relevance >= threshold
    cosines = survey.measures.cosines[is_kept]
    if not len(cosines):
        return dict.fromkeys(("cos_precision", "cos_recall", "cos_f1", "new", "kept"), 0.0)
    precision, recall = float(cosines.max(axis=1).mean()), float(cosines.max(axis=0).mean())
    f1 = 2 * precision * recall / max(precision + recall, 1e-9)
    new = 1 - float(survey.example[survey.page_node[is_kept]].mean())
    return {"cos_precision": precision, "cos_recall": recall, "cos_f1": f1, "new": new, "kept": len(cosines)}


def harvest_metrics(hits: Sequence[bool], budget: int) -> dict[str, float]:
    """Return how many requests gave a wanted page, and that as a share of the budget."""
    return {"wanted": sum(hits), "harvest_rate": sum(hits) / budget}
