"""A language's commonest words with their tags, and what their endings suggest of other words.

In `words.txt`, each is `word/TAGS`, with its commonest use first:

    N noun    S plural noun    F noun too vague to be a subject    X proper name    C number
    J adjective    E adjective that says nothing of a subject    V verb    D past participle    A auxiliary
    T determiner    U pronoun    P preposition    K conjunction    R adverb or particle    O anything else

A small letter after them is a noun's gender: m, f, n, or p for a plural. In a Romance language it is given only
where the noun's ending does not tell.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

CLOSED = "ATUPKRC"
STATES = str.maketrans("SFE", "NNJ", "mfnp")  # What a word's neighbours cannot tell apart is one state of the tagger.
SHARES = (0.7, 0.25, 0.05)
LONGEST_ENDING = 5
COMMONEST = 500  # They are too irregular to say anything of rare words.
PRIOR_WORDS = 2.0

Chances = dict[str, float]


def genders(tags: str) -> str:
    """Return the small letters of an entry."""
    return "".join(filter(str.islower, tags))


class Lexicon(dict[str, str]):
    """The tags by word."""

    @classmethod
    def of(cls, lines: Iterable[str]) -> "Lexicon":
        """Return the lexicon of a file's lines."""
        return cls(entry.rpartition("/")[::2] for line in lines for entry in line.split())

    def chances(self, word: str) -> Chances:
        """Return the chance of each state of a listed word, and nothing for another."""
        return dict(zip(dict.fromkeys(self.get(word, "").translate(STATES)), SHARES, strict=False))

    def guess(self, word: str) -> Chances:
        """Return the same by a word's endings. Each longer one corrects the shorter, as far as words have it."""
        chances: Chances = {}
        for length in range(min(len(word) - 1, LONGEST_ENDING) + 1):
            if not (counts := self._endings.get(word[len(word) - length :])):
                break
            total = counts.total() + PRIOR_WORDS * bool(chances)
            chances = {tag: (counts[tag] + PRIOR_WORDS * chances.get(tag, 0)) / total for tag in chances or counts}
        return chances or {"N": 1.0}

    @cached_property
    def _endings(self) -> dict[str, Counter[str]]:
        endings = defaultdict[str, Counter[str]](Counter)
        for word, tags in list(self.items())[COMMONEST:]:
            if tags[0] not in "ATUPKCO":
                state = tags[0].translate(STATES)
                for length in range(min(len(word) - 1, LONGEST_ENDING) + 1):
                    endings[word[len(word) - length :]][state] += 1
        return endings
