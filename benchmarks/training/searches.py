"""Collections from many fields that no map is scored on. The model-labelled names and links come from their maps."""

import re
from collections.abc import Iterator

from benchmarks.data import DATA, rows
from conspectus.api.reading import read
from conspectus.data.documents import Document

SIZE, OPENING = 180, 1500
ARXIV = (
    "language model", "diffusion", "black hole", "optimization", "segmentation", "magnetic", "algebra", "bayesian",
    "privacy", "climate", "controller", "entanglement", "speech", "planet", "wireless", "protein",
    "partial differential", "recommend", "quark", "laser", "attack", "turbulen", "agents", "market", "galax",
    "neutron star|supernova", "video", "manifold", "conjecture", "regression", "patient", "source code|software",
    "transformer", "lattice", "semiconductor", "social media|online communit", "driving|vehicle", "student|education",
    "inflation", "polynomial", "graphs", "solar", "federated", "spin", "reward", "stochastic", "manipulat|grasp",
    "qubit", "retrieval", "batter|catalys|alloy",
)  # fmt: skip
OTHERS = {
    "keyphrases/nlm500": ("patients", "gene|protein", "health"),
    "keyphrases/fao780": ("forest|fish", "food|crop"),
    "summaries/cnndm": ("police|court", "season|match", "president|minister", "hospital|doctor|study", "company|film"),
}
REVIEW = "digital_work"


def searches() -> Iterator[tuple[str, list[Document]]]:
    """Yield each search with the openings of its documents."""
    for folder, queries in {"arxiv-25k": ARXIV, **OTHERS}.items():
        found = [Document(one["id"], one.get("title", ""), one["text"][:OPENING]) for one in _train(folder)]
        for query in queries:
            yield query, [one for one in found if re.search(query, one.text.lower())][:SIZE]
    found = [one for one in read(DATA / "duplicates" / f"{REVIEW}.csv.gz") if one.text]
    yield from ((REVIEW, found[start::3][: 2 * SIZE]) for start in range(2))


def _train(folder: str) -> list[dict]:
    return rows(DATA / folder / "docs.jsonl.gz", *(() if folder == "arxiv-25k" else ("train",)))
