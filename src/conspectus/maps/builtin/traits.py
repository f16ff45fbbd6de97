"""Features of each candidate alone: how much it looks like a subject, and how well it is named."""

from collections.abc import Sequence
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from conspectus.labels import kinds
from conspectus.labels.facts import Facts
from conspectus.labels.matching import correlations, overlap
from conspectus.labels.terms import SHORT_TEXT, Terms
from conspectus.maps.builtin.candidates import Candidate, Kind
from conspectus.maps.builtin.promise import Promise
from conspectus.maps.clusters import closeness
from conspectus.maps.graph import Members
from conspectus.maps.membership import Verdicts
from conspectus.maps.membership.examples import Examples
from conspectus.maps.neighbourhood import Neighbourhood, mean_cosine
from conspectus.maps.sameness import among, overlaps
from conspectus.text import languages
from conspectus.text.languages.frequencies import zipf
from conspectus.text.vectors import unit

Traits = dict[str, Any]
Pairs = NDArray[np.float32]  # Of candidates: how many documents `both` have, or how `alike` they are by their overlap.
HEARD = 0.3  # A name that fewer of its documents use is that of a corner, however near its vector is.
TRUE_ENOUGH = 0.8
EVERYDAY_ZIPF = 3.3
SENSE_WORTH = 2  # A power.
ONE_GROUP = 0.8  # Candidates that overlap this much differ by little but their names.


def all_traits(
    candidates: Sequence[Candidate], verdicts: Verdicts, terms: Terms, examples: Examples, clusters: list[Members]
) -> dict[str, NDArray[np.float32]]:
    """Return a value of each trait for each candidate.

    A topic is `usurping` as far as its name is truer of a part of it, and that part promises to be a subject.
    Candidates with the same members promise the same, so that their names decide between them.
    """
    members, view = verdicts.members, examples.view
    both, alike = among(members)
    truth, truer_of_parts = _of_truth(candidates, verdicts, terms, examples, both, alike)
    traits = (
        _of_groups(members, view, clusters, both, alike)
        | _of_names(candidates, verdicts, terms)
        | _of_collection(terms, view)
    )
    traits |= {"name_sense": _sense(candidates, terms, examples)}
    traits |= {"name_titled": _titled(candidates, members, terms, examples)}
    traits |= truth | _worth(traits | truth, alike)
    traits = {name: np.broadcast_to(values, len(members)).astype(np.float32) for name, values in traits.items()}
    same = alike == 1
    promise = same @ Promise.shipped(examples.encoder.is_multilingual).of(traits) / same.sum(axis=1, dtype=np.float32)
    return traits | {"promise": promise, "usurping": (truer_of_parts * promise).max(axis=1)}


def affinity(verdicts: Verdicts, view: Neighbourhood) -> NDArray[np.float32]:
    """A specific topic describes well the documents that are surely about it, and near its centre."""
    members = verdicts.members
    specific = np.log(members.shape[1] / members.sum(axis=1, keepdims=True)).clip(max=2.5) / 2.5
    near = np.maximum(closeness(members, view.smoothed), 0)
    return np.asarray(members * specific * near * verdicts.scores * (0.4 + 0.6 * verdicts.mentions), np.float32)


def _of_groups(members: Members, view: Neighbourhood, clusters: list[Members], both: Pairs, alike: Pairs) -> Traits:
    """A subject's documents are alike, are each other's neighbours, and are found together in every view."""
    inner, sizes = members.astype(np.float32), members.sum(axis=1)
    agreement = np.array([overlaps(members, found).max(axis=1, initial=0) for found in clusters])
    likeness, cohesion = (mean_cosine(members, cosines) for cosines in (view.likeness, view.smoothed))
    separation, usual = view.separation(members), 0.43 + 0.9 * np.minimum(members.mean(axis=1), 0.36)
    broader = (both >= 0.85 * sizes[:, None]) & (sizes >= 1.3 * sizes[:, None])
    return {
        "size": np.log(sizes),
        "part": members.mean(axis=1),
        "likeness": likeness,
        "cohesion": cohesion,
        "separation": separation,
        # 0 for a group no more separate or tight than one search's usual cluster, and 1 for a true subject.
        "distinctness": np.maximum((separation - usual) / 0.2, (likeness - 0.13) / 0.1).clip(0, 1),
        "entering": (inner @ view.steps * inner).sum(axis=1) / sizes,
        "mean_agreement": agreement.mean(axis=0),
        "least_agreement": agreement.min(axis=0),
        "cohesion_over_broader": _over(cohesion, broader),
        "separation_over_broader": _over(separation, broader),
        "separation_over_narrower": _over(separation, broader.T),
        "cohesion_over_narrower": _over(cohesion, broader.T & (sizes >= 0.3 * sizes[:, None])),
        "separation_over_similar": _over(separation, alike > 0.6),
    }


def _of_names(candidates: Sequence[Candidate], verdicts: Verdicts, terms: Terms) -> Traits:
    """A good name is a good heading, and the best that its documents could have."""
    rows, fits = np.array([one.term for one in candidates]), np.array([one.fit for one in candidates])
    return {
        "name_fit": fits,
        "name_fit_of_best": fits / np.array([candidate.best_fit for candidate in candidates]),
        "name_quality": terms.quality[rows],
        "name_contrast": (terms.vectors[rows] * unit(verdicts.members @ terms.space.contrasts())).sum(axis=1),
        "name_stress": terms.stressed.sum(axis=1)[rows] / np.maximum(terms.mentions.sum(axis=1)[rows], 1),
        "name_spread": np.log(terms.mentions.sum(axis=1)[rows] / len(terms.space)),
        "name_words": [len(terms[row].words) for row in rows],
        "discipline": [terms[row].discipline for row in rows],
        "concept": [terms[row].concept is not None for row in rows],
        "is_class": [bool(one.includes) for one in candidates],
    } | {f"by_{kind}": [candidate.kind == kind for candidate in candidates] for kind in get_args(Kind)}


def _sense(candidates: Sequence[Candidate], terms: Terms, examples: Examples) -> NDArray[np.float32]:
    """Return the chance that each name is a heading. One is if half its senses have a kind, or it is preferred."""
    names, rows = np.unique([one.spellings[0] for one in candidates], return_inverse=True)
    facts = Facts(names.tolist(), examples.encoder)
    is_thing = np.array([2 * sum(bool(one.kind) for one in own) >= max(len(own), 1) for own in facts.senses])
    doubts = (kinds.chances(facts)[:, kinds.NO_HEADING] * ~is_thing)[rows]
    own = [terms[one.term] for one in candidates]
    return np.asarray(
        1
        - doubts
        * [languages.get(term.language).has_models and term.quality < 1 and not term.discipline for term in own]
    )


def _titled(candidates: Sequence[Candidate], members: Members, terms: Terms, examples: Examples) -> list[float]:
    """Return the share of its titles that have a lone everyday word. Long texts say "electrons" in passing."""
    has_title, found = np.array([len(one.title) > 2 for one in examples.profiles.wordings]), []
    has_title &= np.diff(terms.space.counts.indptr) > SHORT_TEXT
    for one, own in zip(candidates, members & has_title, strict=True):
        term = terms[one.term]
        is_plain = not term.words[1:] and zipf(term.words[0], term.language) >= EVERYDAY_ZIPF and not term.discipline
        titles = examples.profiles.mentions.find(one.spellings).title
        found.append(float((titles[own] > 0).mean()) if is_plain and own.any() and term.quality < 1 else 1.0)
    return found


def _of_truth(
    candidates: Sequence[Candidate], verdicts: Verdicts, terms: Terms, examples: Examples, both: Pairs, alike: Pairs
) -> tuple[Traits, NDArray[np.float32]]:
    """A true name is said or meant by its topic's documents and few others, and suits no other group better.

    Also return how much truer each name is of each part of its topic.
    """
    members, seeds = verdicts.members, np.array([candidate.seed for candidate in candidates])
    inner, sizes = members.astype(np.float32), members.sum(axis=1)
    cosines = examples.encoder.encode([one.spellings[0] for one in candidates]) @ examples.profiles.encoded.T
    having = verdicts.mentions | (terms.loosely[[one.term for one in candidates]].toarray() > 0)
    f1, recall, precision = overlap(inner, having.astype(np.float32))
    said, meant = np.minimum(f1, recall), correlations(inner, unit(cosines - cosines.mean(axis=1, keepdims=True)))
    parts = (both >= 0.8 * sizes) & (sizes <= 0.7 * sizes[:, None])
    support, similar = said + meant, alike > 0.6
    return {
        "name_said": said.diagonal(),
        "name_meant": meant.diagonal(),
        "name_recall": recall.diagonal(),
        "name_precision": precision.diagonal(),
        "support_over_parts": support.diagonal() - (support.T * parts).max(axis=1),
        "support_over_groups": support.diagonal() - support.max(axis=0),
        "support_over_names": support.diagonal() - (support * similar).max(axis=1),
        "mean_score": (verdicts.scores * members).sum(axis=1) / sizes,
        "seed_kept": (members & seeds).sum(axis=1) / (members | seeds).sum(axis=1),
    }, np.maximum(support.T - support.diagonal()[:, None], 0) * parts


def _worth(traits: Traits, alike: Pairs) -> Traits:
    """Sum up how well a name reads and how true it is, and set that against the other names of the same documents."""
    heard = np.minimum(traits["name_recall"] / HEARD, 1)
    true = np.maximum(traits["name_said"], traits["name_meant"] * heard)
    worth = traits["name_quality"] * traits["name_sense"] ** SENSE_WORTH
    worth = worth * np.sqrt(traits["name_fit_of_best"]) * np.clip(true / TRUE_ENOUGH, 0.01, 1)
    return {
        "name_worth": worth,
        "name_worth_of_best": worth / ((alike >= ONE_GROUP) * worth).max(axis=1),
    }


def _of_collection(terms: Terms, view: Neighbourhood) -> Traits:
    """Short texts have one subject each, and a narrow search has many that cross."""
    space = terms.space
    return {
        "stems_per_document": np.log1p(space.counts.nnz / len(space)),
        "narrowness": np.linalg.norm(space.meaning.mean(axis=0)),
        "neighbour_likeness": view.steps.multiply(view.likeness).sum() / len(space),
    }


def _over(values: NDArray[np.float32], others: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Return how far each value exceeds the best of the others that its row marks."""
    return np.asarray(values - np.where(others, values, 0).max(axis=1))
