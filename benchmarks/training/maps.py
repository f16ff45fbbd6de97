"""Rebuild the selector: `python -m benchmarks.training.maps PACK`, with the pack of the Wikipedia slice.

Add `validate` for its cross-validated scores on the train split. Rebuild the headings' and names' models first.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from benchmarks import subjects
from benchmarks.data import MODELS
from conspectus.api.maps import opened
from conspectus.knowledge import Knowledge
from conspectus.maps.examples import SubjectExample
from conspectus.maps.selectors.learned import LearnedSelector
from conspectus.maps.training import train_selector
from conspectus.parallel import one_thread

FOLDS = 3
THINNED = 2


class Case(NamedTuple):
    """One collection on one knowledge. `number` is the collection's, so that it never stands in two folds."""

    family: str
    knowledge: str
    number: int
    example: SubjectExample


def cases(wikipedia: Knowledge | None) -> Iterator[Case]:
    """Yield each collection on the builtin knowledge, whole and thinned, and some on Wikipedia too."""
    training = list(subjects.labelled("train"))
    for number, one in enumerate([*training, *subjects.searches(training)]):
        ways = [("builtin", one, None)]
        ways += [("thinned", subjects.thinned(one, seed), None) for seed in range(THINNED) if one.subjects]
        if one.family in ("arxiv", "searches"):
            ways.append(("concepts" if number % 4 == 0 else "joined", one, wikipedia))
        for way, own, knowledge in ways:
            draft = own.draft(knowledge, way == "concepts")
            if draft.graph:
                yield Case(one.family, way, number, SubjectExample.of(draft.graph, draft.corpus, own.subjects))


def train(own: list[Case]) -> LearnedSelector:
    return train_selector([case.example.expert() for case in own])


def validate(every: list[Case]) -> None:
    scores = defaultdict(list)
    for fold in range(FOLDS):
        select = train([case for case in every if case.number % FOLDS != fold]).select
        for case in (case for case in every if case.number % FOLDS == fold and case.example.names):
            measures = case.example.measures(select, subjects.BUDGETS[case.family])
            scores[case.knowledge, case.family].append(list(measures.values()))
    for (knowledge, family), rows in sorted(scores.items()):
        print(f"{knowledge:9}{family:8}", "subjects {:.3f}  names {:.3f}  placed {:.3f}".format(*np.mean(rows, axis=0)))


def main(pack: str, action: str = "train") -> None:
    with one_thread(), opened(pack) as wikipedia:
        every = list(cases(wikipedia))
        if action == "validate":
            validate(every)
        else:
            train(every).save(MODELS / "maps.model")


if __name__ == "__main__":
    main(*sys.argv[1:])
