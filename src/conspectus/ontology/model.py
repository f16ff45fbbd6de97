"""The classifiers of the three steps, and how they are fitted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conspectus.learning.folds import deal, held_out
from conspectus.learning.linear import Linear, fit_logistic
from conspectus.learning.priors import fit_offset
from conspectus.learning.storage import load_model
from conspectus.ontology.kinds import kind_features
from conspectus.ontology.relations import VECTOR_COLUMNS, link_features
from conspectus.ontology.relevance import Path
from conspectus.ontology.titles import Title

RELEVANCE_PENALTY = 30.0  # Heavy: with 3, a model of one field lost about a point on the other.
KIND_SCALE = 1.5
LINK_SCALES = [(measures, vectors) for measures in (1.0, 2.0) for vectors in (0.0, 1.0, 2.0)]


@dataclass(frozen=True)
class Relevance:
    """The log odds that a path stays in its field, and how widely each feature varied in training."""

    odds: Linear
    means: list[float]
    spreads: list[float]


@dataclass(frozen=True)
class Model:
    """`kinds` gives the odds of a class, and each of `links` those of its relation against `related_to`."""

    relevance: Relevance
    kinds: Linear
    links: Mapping[str, Linear]

    def to_json(self) -> dict[str, Any]:
        """Return the model as plain data."""
        relevance = vars(self.relevance) | {"odds": self.relevance.odds.to_json()}
        links = {name: model.to_json() for name, model in self.links.items()}
        return {"relevance": relevance, "kinds": self.kinds.to_json(), "links": links}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Model":
        """Return a stored model."""
        relevance = Relevance(**data["relevance"] | {"odds": Linear.from_json(data["relevance"]["odds"])})
        links = {name: Linear.from_json(model) for name, model in data["links"].items()}
        return cls(relevance, Linear.from_json(data["kinds"]), links)


@cache
def shipped() -> Model:
    """Return the model that comes with Conspectus."""
    return load_model(None, "ontology", Model.from_json)


def fit_relevance(paths: Sequence[Path], relevant: Sequence[bool], costs: Sequence[float]) -> Relevance:
    """Return the model of whether a path ends in its field, given what a mistake on each path costs."""
    rows = np.array([path.features for path in paths], np.float64)
    odds = fit_logistic(rows, relevant, penalty=RELEVANCE_PENALTY, weights=np.array(costs))
    return Relevance(odds, rows.mean(axis=0).tolist(), np.where(np.ptp(rows, axis=0), rows.std(axis=0), 1).tolist())


def fit_kinds(titles: Sequence[Title], classes: Sequence[bool]) -> Linear:
    """Return the model of whether a title names a class."""
    rows = kind_features(titles)
    return _fit_scaled(rows, np.array(classes), np.full(rows.shape[1], KIND_SCALE))


def fit_links(pairs: Sequence[tuple[Title, Title]], specific: Sequence[bool]) -> Linear:
    """Return the model of one relation. Held-out parents choose how much the measures and the vectors may count."""
    rows, targets = link_features(pairs), np.array(specific)
    parents = [parent.text for parent, _ in pairs]
    folds = [np.isin(parents, own) for _, own in held_out(deal(sorted(set(parents)), 5))]

    def loss(scales: NDArray[np.float64]) -> float:
        scores = [(_fit_scaled(rows[~own], targets[~own], scales).score(rows[own]), targets[own]) for own in folds]
        return sum(float(np.sum(np.logaddexp(0, odds) - wanted * odds)) for odds, wanted in scores)

    choices = [np.repeat(scales, [rows.shape[1] - VECTOR_COLUMNS, VECTOR_COLUMNS]) for scales in LINK_SCALES]
    return _fit_scaled(rows, targets, min(choices, key=loss))


def _fit_scaled(rows: NDArray[np.float32], targets: NDArray[np.bool_], scales: NDArray[np.float64]) -> Linear:
    model = fit_offset(rows * scales, targets)
    return Linear(np.round(model.weights * scales, 5).tolist(), model.bias)
