"""Splitting examples, so that each can be described or scored by what was learned from the others."""

import random
from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def deal(examples: Sequence[T], count: int) -> list[list[T]]:
    """Return the examples dealt at random, the same on every run, into at most `count` folds of nearly one size."""
    order = list(range(len(examples)))
    random.Random(0).shuffle(order)
    return [[examples[n] for n in sorted(order[fold::count])] for fold in range(min(count, len(order)))]


def held_out(folds: Sequence[Sequence[T]]) -> Iterator[tuple[list[T], list[T]]]:
    """Yield for each fold the examples of all the others, and its own."""
    for position, own in enumerate(folds):
        yield [example for n, fold in enumerate(folds) if n != position for example in fold], list(own)
