"""Rebuild the ontology's classifiers: `python -m benchmarks.training.ontology PACK`, with the Wikipedia slice's pack.

The authors' paths give each category one parent. What its other parents say is learned from model-labelled
categories of six more fields, in the states in which the walk meets them (DAgger).
"""

import sys
from collections.abc import Mapping, Sequence

from benchmarks.data import MODELS
from benchmarks.ontology_labels import FIELDS, MARKS, Labels, Pair, digest, model_labelled, read_labels, walker
from conspectus.knowledge import open_knowledge
from conspectus.learning.linear import Linear
from conspectus.learning.storage import save_model
from conspectus.ontology.categories import Categories
from conspectus.ontology.model import Model, Relevance, fit_kinds, fit_links, fit_relevance
from conspectus.ontology.relevance import Path, Step
from conspectus.ontology.titles import Titles
from conspectus.ontology.walk import Walker

TITLES = Titles()
ROUNDS = 2
MISSED_BRANCH = 2.0


def labelled_paths(labels: Labels) -> dict[Path, bool]:
    """Return the path to each category whose relevance is labelled, with its label."""
    field, paths = walker(labels).field, {}
    for name, relevant in labels.relevant.items():
        path = field.root
        for step in labels.paths[name][1:]:
            [path] = field.extend([Step(path, step, (), ())])
        paths[path] = relevant
    return paths


def slice_walkers(pack: str) -> dict[Walker, dict[str, bool]]:
    """Return a walker of each model-labelled field, with its labels."""
    categories = Categories(open_knowledge(pack))
    return {Walker(categories, root, None): labels for root, labels in model_labelled().items()}


def relevance_model(fields: Sequence[Labels], walkers: Mapping[Walker, Mapping[str, bool]] | None = None) -> Relevance:
    given = {path: relevant for labels in fields for path, relevant in labelled_paths(labels).items()}
    met: dict[Path, bool] = {}
    model = _fit(given, met)
    for _ in range(ROUNDS if walkers else 0):
        for field, labels in walkers.items():
            field.model = model
            keys = {path: digest(path.title.text)[:12] for path in field(None, {}).paths}
            met |= {path: labels[key] for path, key in keys.items() if key in labels}
        model = _fit(given, with_ways(met))
    return model


def with_ways(lessons: Mapping[Path, bool]) -> dict[Path, bool]:
    """Add the unlabelled categories on the way to each relevant one. Without them, few lessons lie near the root."""
    found = dict(lessons)
    for path, relevant in lessons.items():
        while relevant and (path := path.above).depth:
            relevant = found.setdefault(path, True)
    return found


def _fit(given: Mapping[Path, bool], met: Mapping[Path, bool]) -> Relevance:
    """A relevant category that is missed takes its branch with it, so that costs more, and most near the root."""
    costs = [1.0] * len(given) + [1 + relevant * MISSED_BRANCH / path.depth for path, relevant in met.items()]
    return fit_relevance([*given, *met], [*given.values(), *met.values()], costs)


def kind_model(classes: Mapping[str, bool]) -> Linear:
    return fit_kinds([TITLES[name] for name in classes], list(classes.values()))


def link_model(links: Mapping[Pair, bool]) -> Linear:
    return fit_links([(TITLES[parent], TITLES[child]) for parent, child in links], list(links.values()))


def train(fields: Sequence[Labels], pack: str) -> Model:
    """Return the model of all the fields' labels."""
    kinds = kind_model({name: is_class for labels in fields for name, is_class in labels.classes.items()})
    links = {r: link_model({pair: has for labels in fields for pair, has in labels.links[r].items()}) for r in MARKS}
    return Model(relevance_model(fields, slice_walkers(pack)), kinds, links)


if __name__ == "__main__":
    save_model(MODELS / "ontology.model", "ontology", train(list(map(read_labels, FIELDS)), sys.argv[1]).to_json())
