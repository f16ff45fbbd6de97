"""Fit which tags follow which: `python -m benchmarks.training.transitions [CODE ...]`.

No text need be tagged. Most words have only one tag in their lexicon, and those settle the rest (Baum and Welch).
The texts are the training sentences of SIB-200.
"""

import sys
from pathlib import Path

import numpy as np

from benchmarks.data import DATA, rows
from conspectus.text import languages
from conspectus.text.languages.listed import Listed
from conspectus.text.languages.tagger import ALL, MARK
from conspectus.text.tokens import tokenize

ROUNDS = 3
PRIOR_PAIRS = 2.0  # A pair of rare states stays near 1.


def fitted(language: Listed, texts: list[str]) -> np.ndarray:
    """Return for each pair of states how many times as often it occurs as by chance."""
    sentences = [[{MARK: 1}, *language.options(tokenize(text, language.code)[0]), {MARK: 1}] for text in texts]
    chances = [np.array([[word.get(state, 0) for state in ALL] for word in own], float) for own in sentences]
    table = np.ones((len(ALL), len(ALL)))
    for _ in range(ROUNDS):
        pairs = sum(_pairs(own, table) for own in chances)
        expected = np.outer(pairs.sum(axis=1), pairs.sum(axis=0)) / pairs.sum()
        table = (pairs + PRIOR_PAIRS) / (expected + PRIOR_PAIRS)
    return table


def _pairs(chances: np.ndarray, table: np.ndarray) -> np.ndarray:
    forward, backward = chances.copy(), chances.copy()
    for place in range(1, len(chances)):
        forward[place] *= forward[place - 1] @ table / forward[place - 1].sum()
        backward[-place - 1] *= table @ backward[-place] / backward[-place].sum()
    joint = forward[:-1, :, None] * table * backward[1:, None, :]
    return (joint / joint.sum(axis=(1, 2), keepdims=True)).sum(axis=0)


def main() -> None:
    for code in sys.argv[1:] or languages.SUPPORTED:
        if isinstance(language := languages.get(code), Listed):
            texts = [row["text"] for row in rows(DATA / "languages" / "train" / "sentences" / f"{code}.jsonl.gz")]
            table = zip(ALL, fitted(language, texts), strict=True)
            lines = ["\t".join(["#", *ALL]), *("\t".join([state, *(f"{n:.2g}" for n in row)]) for state, row in table)]
            Path(*languages.__path__, code, "transitions.tsv").write_text("\n".join([*lines, ""]), "utf-8")


if __name__ == "__main__":
    main()
