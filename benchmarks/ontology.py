"""The ontology's figures: `python -m benchmarks.ontology accuracy|transfer|asking`, or `unseen|fields PACK`."""

import lzma
import sys
import time
from collections import Counter
from collections.abc import Callable, Mapping

import numpy as np

from benchmarks.ontology_labels import FIELDS, FOLDER, MARKS, Labels, Pair, digest, fold, read_labels, walker
from benchmarks.processes import keep_to_one_process
from benchmarks.training.ontology import TITLES, kind_model, link_model, relevance_model, slice_walkers
from conspectus.api.ontology import build_ontology
from conspectus.knowledge import Knowledge, open_knowledge
from conspectus.learning.active_dagger import STRATEGIES, ActiveDagger, learn
from conspectus.ontology.kinds import kind_features
from conspectus.ontology.relations import link_features
from conspectus.ontology.walk import DEEPEST, Walker

SEEDS = 20
CHECKPOINTS = (0, 10, 20, 40, 80)


def classify_kinds(train: Mapping[str, bool], names: list[str]) -> list[bool]:
    return list(kind_model(train).score(kind_features([TITLES[name] for name in names])) > 0)


def classify_links(train: Mapping[Pair, bool], pairs: list[Pair]) -> list[bool]:
    return list(link_model(train).score(link_features([(TITLES[a], TITLES[b]) for a, b in pairs])) > 0)


def stranger(labels: Labels) -> Walker:
    """Return a walker of one field whose model has seen only the other."""
    return walker(labels, relevance_model([read_labels(root) for root in FIELDS if root != labels.root]))


def taught(field: Walker) -> Callable:
    """Return a classifier that takes its training labels as answers, and says which categories the walk then keeps."""
    return lambda answers, names: list(map(learn(field, answers).kept().__contains__, names))


def ten_fold(truth: Mapping, classify: Callable) -> dict:
    """Return what is predicted of each category or link, from the folds that it is not in."""
    folds, found = {key: fold(key if isinstance(key, str) else key[0]) for key in truth}, {}
    for number in sorted(set(folds.values())):
        test = [key for key in truth if folds[key] == number]
        found |= zip(test, classify({k: v for k, v in truth.items() if folds[k] != number}, test), strict=True)
    return found


def report(name: str, truth: Mapping, found: Mapping) -> None:
    right, given = np.array([truth[key] for key in found]), np.array(list(found.values()))
    rare = right.mean() < 0.5
    f1 = 2 * np.sum((right == rare) & (given == rare)) / (np.sum(right == rare) + np.sum(given == rare))
    scores = f"accuracy {np.mean(right == given):.1%}  majority {np.mean(right != rare):.1%}  rarer F1 {f1:.1%}"
    print(f"{name:48} n {len(right):4}  {scores}", flush=True)


def accuracy() -> None:
    with lzma.open(FOLDER / "wikitaxonomy/node-types.txt.xz", "rt", encoding="utf-8") as lines:
        peer = {name.replace("_", " "): kind == "class" for name, kind in map(str.split, lines)}
    for labels in map(read_labels, FIELDS):
        report(f"{labels.root} relevance", labels.relevant, ten_fold(labels.relevant, taught(stranger(labels))))
        report(f"{labels.root} class", labels.classes, kinds := ten_fold(labels.classes, classify_kinds))
        for name, found in (("ours", kinds), ("WikiTaxonomy", peer)):
            report(f"  in WikiTaxonomy: {name}", labels.classes, {key: found[key] for key in kinds if key in peer})
        for relation, links in labels.links.items():
            report(f"{labels.root} {relation}", links, ten_fold(links, classify_links))


def transfer() -> None:
    fields = [read_labels(root) for root in FIELDS]
    for test, train in (fields, fields[::-1]):
        name, kept = f"{train.root} to {test.root}:", stranger(test)(None, {}).kept()
        report(f"{name} relevance", test.relevant, {key: key in kept for key in test.relevant})
        depths = {d: {key: len(test.paths[key]) <= d + 1 for key in test.relevant} for d in range(1, 10)}
        best = max(depths, key=lambda d: len(depths[d].items() & test.relevant.items()))
        report(f"{name} best depth, {best}", test.relevant, depths[best])
        tasks = {"class": (classify_kinds, train.classes, test.classes)}
        tasks |= {relation: (classify_links, train.links[relation], test.links[relation]) for relation in MARKS}
        for task, (classify, known, truth) in tasks.items():
            report(f"{name} {task}", truth, dict(zip(truth, classify(known, list(truth)), strict=True)))


def learning_curve(field: Walker, truth: Mapping[str, bool], strategy: str, seed: int) -> list[float]:
    """Return the accuracy on half of the labels at each checkpoint, as a user answers from the other half."""
    names = np.random.default_rng(seed).permutation(list(truth)).tolist()
    pool, test, learner, curve = set(names[::2]), names[1::2], ActiveDagger(field, {}, strategy=strategy, seed=seed), []
    for count in CHECKPOINTS:
        while len(learner.answers) < count and (question := learner.question(pool)):
            name = question[0].actions[question[1]]
            learner.answer(name, truth[name])
        kept = learner.trajectory().kept()
        curve.append(np.mean([(name in kept) == truth[name] for name in test]))
    return curve


def asking(*strategies: str) -> None:
    print(f"Accuracy after {CHECKPOINTS} answers, with the standard error over {SEEDS} seeds")
    for labels in map(read_labels, FIELDS):
        field = stranger(labels)
        for strategy in strategies or STRATEGIES:
            curves = 100 * np.array([learning_curve(field, labels.relevant, strategy, seed) for seed in range(SEEDS)])
            cells = zip(curves.mean(axis=0), curves.std(axis=0, ddof=1) / SEEDS**0.5, strict=True)
            print(
                f"{labels.root:10} {strategy:14}", *(f"{mean:.1f} ±{error:.1f} " for mean, error in cells), flush=True
            )


def unseen(pack: str) -> None:
    """Score relevance on each of the eight fields, trained as the shipped model is on the seven others."""
    authors, walkers = [read_labels(root) for root in FIELDS], slice_walkers(pack)
    for labels in authors:
        kept = walker(labels, relevance_model([own for own in authors if own != labels], walkers))(None, {}).kept()
        report(labels.root, labels.relevant, {name: name in kept for name in labels.relevant})
    for field, truth in walkers.items():
        for name, others in (("", {w: walkers[w] for w in walkers if w != field}), (", authors' labels only", None)):
            field.model = relevance_model(authors, others)
            kept = {digest(category)[:12] for category in field(None, {}).kept()}
            report(field.root + name, truth, {key: key in kept for key in truth})


def fields(pack: str) -> None:
    for root in ("Computing", "Mathematics", "Physics"):
        start = time.process_time()
        ontology = build_ontology(root, pack)
        counts = Counter(e.kind for e in ontology.entities) + Counter(link.relation for link in ontology.links)
        print(f"{root}: {time.process_time() - start:.1f} CPU s, {len(ontology.rejections)} left out, {dict(counts)}")
        if root == "Computing":
            with open_knowledge(pack) as knowledge:
                acm_recall({entity.name for entity in ontology.entities}, knowledge)


def acm_recall(kept: set[str], knowledge: Knowledge) -> None:
    """Print the share of the ACM's concepts in the ontology of Computing, and in walks that keep all to a depth."""
    mapping = (FOLDER / "acm-wiki-mapping.txt").read_text("utf-8").splitlines()
    acm = {line.split("\t")[1].replace("_", " ") for line in mapping}
    rivals, level, seen = {"ours": kept}, {"Computing"}, {"Computing"}
    for depth in range(1, DEEPEST + 1):
        level = {child for own in knowledge.categories(level).values() for child in own.children} - seen
        rivals[f"depth {depth}"] = seen = seen | level
    for name, names in rivals.items():
        print(f"  {name}: {len(names)} categories, {len(acm & names)} of the ACM's {len(acm)}")


if __name__ == "__main__":
    keep_to_one_process()
    {run.__name__: run for run in (accuracy, transfer, asking, unseen, fields)}[sys.argv[1]](*sys.argv[2:])
