"""A category's title as the classifiers see it: its words, its head and their vectors."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from conspectus.text import languages
from conspectus.text.variants import stems
from conspectus.text.vectors import Vectors, unit, word_vectors

WORD = re.compile(r"\w+(?:['’.]\w+)*[+#]*")
# What follows the head: "Companies | of Chad", "Games | developed in Chad", "Clients | (computing)".
MODIFIER = re.compile(
    r" \([^()]*\)$|[,:] | (?:[a-z]+ed |[a-z]+[wt]n |written |set |made |built |shot )?"
    r"(?:of|in|by|for|from|on|with|about|at|to|into|as|using|involving|featuring|that|who|under|without) "
)


@dataclass(frozen=True, slots=True, eq=False)
class Title:
    """`words` are those with a meaning of their own, and `head` is the place of the one that the others modify.

    `vectors` has a unit row for each word, and `vector` stands for the whole title.
    """

    text: str
    words: tuple[str, ...]
    head: int
    stems: tuple[str, ...]
    vectors: Vectors
    vector: Vectors

    @property
    def is_bare(self) -> bool:
        """Whether the title is too short to tie its subject to any field."""
        return len(self.words) <= 2

    def overlap(self, other: "Title") -> float:
        """Return the Jaccard index of the two titles' stems."""
        return len(set(self.stems) & set(other.stems)) / len({*self.stems, *other.stems})

    def share_of(self, other: "Title") -> float:
        """Return the share of the other title's stems that this one has."""
        return len(set(self.stems) & set(other.stems)) / len(set(other.stems))


class Titles(dict[str, Title]):
    """Titles by their text, each analysed once. `learn` does many at a time, which is far quicker."""

    def __missing__(self, text: str) -> Title:
        self.learn([text])
        return self[text]

    def learn(self, texts: Iterable[str]) -> None:
        """Analyse those of the texts that are new."""
        new = {text: _words(text) for text in texts if text not in self}
        vectors, start = word_vectors([word for words in new.values() for word in words]), 0
        units = unit(vectors)
        for text, words in new.items():
            own = slice(start, start := start + len(words))
            keys = tuple("".join(stems(word, "en")) for word in words)
            self[text] = Title(text, words, _head(text, words), keys, units[own], unit(vectors[own].sum(axis=0)))


def _words(text: str) -> tuple[str, ...]:
    words = WORD.findall(text) or [text]
    return tuple([word for word in words if word not in languages.get("en").function_words] or words)


def _head(text: str, words: Sequence[str]) -> int:
    return min(len(_words(MODIFIER.split(text, 1)[0])), len(words)) - 1
