"""Rebuild the ontology's classifiers from the labels of Computing and Music: `python -m benchmarks.training.ontology`."""

from collections.abc import Mapping, Sequence

from benchmarks.data import MODELS
from benchmarks.ontology_labels import FIELDS, MARKS, Labels, Pair, read_labels, walker
from conspectus.learning.linear import Linear
from conspectus.learning.storage import save_model
from conspectus.ontology.model import Model, Relevance, fit_kinds, fit_links, fit_relevance
from conspectus.ontology.relevance import Path
from conspectus.ontology.titles import Titles

TITLES = Titles()


def labelled_paths(labels: Labels) -> list[Path]:
    """Return the path to each category whose relevance is labelled."""
    field, paths = walker(labels).field, []
    for name in labels.relevant:
        path = field.root
        for step in labels.paths[name][1:]:
            [path] = field.extend([(path, step)])
        paths.append(path)
    return paths


def relevance_model(fields: Sequence[Labels]) -> Relevance:
    paths = [path for labels in fields for path in labelled_paths(labels)]
    return fit_relevance(paths, [relevant for labels in fields for relevant in labels.relevant.values()])


def kind_model(classes: Mapping[str, bool]) -> Linear:
    return fit_kinds([TITLES[name] for name in classes], list(classes.values()))


def link_model(links: Mapping[Pair, bool]) -> Linear:
    return fit_links([(TITLES[parent], TITLES[child]) for parent, child in links], list(links.values()))


def train(fields: Sequence[Labels]) -> Model:
    """Return the model of all the fields' labels."""
    kinds = kind_model({name: is_class for labels in fields for name, is_class in labels.classes.items()})
    links = {r: link_model({pair: has for labels in fields for pair, has in labels.links[r].items()}) for r in MARKS}
    return Model(relevance_model(fields), kinds, links)


if __name__ == "__main__":
    save_model(MODELS / "ontology.model", "ontology", train([read_labels(root) for root in FIELDS]).to_json())
