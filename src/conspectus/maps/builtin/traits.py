"""Features of each candidate alone: how much it looks like a subject, and how well it is named."""

from collections.abc import Sequence
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from conspectus.labels import naming
from conspectus.labels.terms import Terms
from conspectus.maps.builtin.candidates import Candidate, Kind, overlaps
from conspectus.maps.builtin.groups import closeness
from conspectus.maps.builtin.neighbourhood import Neighbourhood, mean_cosine
from conspectus.maps.graph import Members
from conspectus.text.vectors import unit

Traits = dict[str, NDArray[np.float32]]


def group_traits(members: Members, view: Neighbourhood, clusters: list[Members]) -> Traits:
    """A subject's documents are alike, are each other's neighbours, and are found together in every view."""
    inner, sizes = members.astype(np.float32), members.sum(axis=1)
    agreement = np.array([overlaps(members, found).max(axis=1) for found in clusters])
    cohesion = mean_cosine(members, view.smoothed)
    separation = view.separation(members)
    broader = (inner @ inner.T >= 0.85 * sizes[:, None]) & (sizes >= 1.3 * sizes[:, None])
    return {
        "likeness": mean_cosine(members, view.likeness),
        "cohesion": cohesion,
        "separation": separation,
        "distinctness": view.distinctness(members),
        "entering": (inner @ view.steps * inner).sum(axis=1) / sizes,
        "mean_agreement": agreement.mean(axis=0),
        "least_agreement": agreement.min(axis=0),
        "cohesion_over_broader": cohesion - np.where(broader, cohesion, 0).max(axis=1),
        "separation_over_broader": separation - np.where(broader, separation, 0).max(axis=1),
        "separation_over_narrower": separation - np.where(broader.T, separation, 0).max(axis=1),
        "cohesion_over_narrower": cohesion
        - np.where(broader.T & (sizes >= 0.3 * sizes[:, None]), cohesion, 0).max(axis=1),
        "separation_over_similar": separation - np.where(overlaps(members, members) > 0.6, separation, 0).max(axis=1),
    }


def name_traits(candidates: Sequence[Candidate], members: Members, terms: Terms) -> Traits:
    """A good name is a good heading, that most of the topic's documents and few others have."""
    first, last = (np.array([candidate.name.terms[end] for candidate in candidates]) for end in (0, -1))
    having = (terms.loosely[first] + terms.loosely[last]).toarray() > 0
    shared, fits = (having & members).sum(axis=1), np.array([candidate.name.fit for candidate in candidates])
    meaning = unit(terms.vectors[first] + terms.vectors[last])
    said, meant = naming.supports(members, [candidate.name for candidate in candidates], terms)
    return {
        "name_fit": fits,
        "name_said": said.diagonal(),
        "name_meant": meant.diagonal(),
        "name_fit_of_best": fits / np.array([candidate.best_fit for candidate in candidates]),
        "name_quality": np.minimum(terms.quality[first], terms.quality[last]),
        "name_recall": shared / members.sum(axis=1),
        "name_precision": shared / having.sum(axis=1),
        "name_contrast": (meaning * unit(members @ terms.space.contrasts())).sum(axis=1),
        "name_stress": terms.stressed.sum(axis=1)[first] / terms.mentions.sum(axis=1)[first],
        "name_words": np.array([len(terms[row].words) for row in first]),
        "name_joined": first != last,
        "discipline": np.array([terms[row].discipline for row in first]),
        "concept": np.array([terms[row].concept is not None for row in first]),
    } | {f"by_{kind}": np.array([candidate.kind == kind for candidate in candidates]) for kind in get_args(Kind)}


def affinity(
    candidates: Sequence[Candidate], members: Members, terms: Terms, view: Neighbourhood
) -> NDArray[np.float32]:
    """A specific topic describes well the documents that are near its centre and use, or better stress, its name."""
    first, last = (np.array([candidate.name.terms[end] for candidate in candidates]) for end in (0, -1))
    having, stressing = ((marks[first] + marks[last]).toarray() > 0 for marks in (terms.loosely, terms.stressed))
    near = (
        np.log(len(view.steps) / members.sum(axis=1, keepdims=True)).clip(max=2.5)
        / 2.5
        * np.maximum(closeness(members, view.smoothed), 0)
    )
    return np.asarray(members * near * (0.25 + 0.3 * having + 0.45 * stressing), np.float32)


def collection_traits(terms: Terms, view: Neighbourhood) -> dict[str, float]:
    """Short texts have one subject each, and a narrow search has many that cross."""
    space = terms.space
    return {
        "stems_per_document": float(np.log1p(space.counts.nnz / len(space))),
        "narrowness": float(np.linalg.norm(space.meaning.mean(axis=0))),
        "neighbour_likeness": float((view.steps * view.likeness).sum(axis=1).mean()),
    }
