"""Choosing among the tags that each word may have, by which tags follow which: a hidden Markov model.

In `transitions.tsv`, the row of one state says of each next how many times as likely it is there as anywhere.
"""

from collections.abc import Iterable, Sequence

from conspectus.text.languages.lexicon import Chances

MARK = "."  # The state of punctuation, and of both ends of a sentence.
ALL = "NXJVDATUPKRCO" + MARK

Transitions = dict[str, dict[str, float]]


def transitions(lines: Iterable[str]) -> Transitions:
    """Return the table of a file's lines. Without any, each word gets its commonest tag."""
    rows = {state: map(float, numbers) for state, *numbers in map(str.split, lines)}
    return {state: dict(zip(ALL, rows.get(state, [1.0] * len(ALL)), strict=True)) for state in ALL}


def likeliest(words: Sequence[Chances], table: Transitions) -> str:
    """Return the likeliest state of each word of a sentence (Viterbi)."""
    paths, settled = [(1.0, MARK)], []
    for chances in (*words, {MARK: 1.0}):
        if len(paths) == len(chances) == 1:
            settled.append(paths[0][1])
            paths = [(1.0, next(iter(chances)))]
        else:
            paths = [
                max([(score * table[path[-1]][state] * chance, path + state) for score, path in paths])
                for state, chance in chances.items()
            ]
            top = max(paths)[0]
            paths = [(score / top, path) for score, path in paths]
    return "".join([*settled, paths[0][1]])[1:-1]
