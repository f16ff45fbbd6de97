"""What Chinese, Japanese and Korean share: no space parts their words, and nouns run on into longer ones."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import log

from tokenizers.models import Unigram

from conspectus.text import languages
from conspectus.text.languages.base import Span
from conspectus.text.languages.frequencies import commonest
from conspectus.text.languages.lexicon import Chances
from conspectus.text.languages.listed import Listed

LETTERS = "A-Za-z\u00c0-\u052f"
ALPHABETIC = f"{LETTERS}0-9"
FOREIGN = f"[{ALPHABETIC}][{ALPHABETIC}.,'/&+#-]*"
WIDEST_WRAP = 80  # Characters. A text with longer lines has a paragraph on each.
FULL_LINE = 0.6  # The share of the widest line that a wrapped one reaches.
RARE = 1e-6
LONGEST = 3  # Words in a phrase.


class Unspaced(Listed):
    """A subclass cuts a run of its own script into words."""

    space = ""
    cuts_words = True
    shape = re.compile("[JNX]*[NX]")
    runs = re.compile(f"(?P<other>{FOREIGN})|[^{ALPHABETIC}'-]+|.")  # What is `other` stays whole.

    def masked(self, text: str) -> str:
        """No capital shows that a line starts anew, so each that was not wrapped ends in a full stop."""
        *lines, last = super().masked(text).split("\n")
        width = max(map(len, [*lines, last]))
        full = FULL_LINE * width if width <= WIDEST_WRAP else width + 1
        return (
            "".join(own + ("。" if len(own) < full and own.rstrip()[-1:].isalnum() else "\n") for own in lines) + last
        )

    def pieces(self, token: str) -> Sequence[str]:
        runs = self.runs.finditer(token)
        return [word for run in runs for word in ([run[0]] if run["other"] else self.cut(run[0]))]

    def cut(self, run: str) -> Sequence[str]:
        """Return the likeliest row of everyday words that spells a run. Letters that spell none stay together."""
        return [token.value for token in self._unigrams.tokenize(run)]

    def guess(self, word: str) -> Chances:
        if word.lower() in languages.get(self.guest).function_words:
            return {"O": 1.0}
        return {"X" if word[0].isascii() else "N": 1.0}

    def key(self, word: str) -> str:
        return self.stored_key(self.listed(word))

    def inside(self, roles: str, first: int, last: int) -> Iterator[Span]:
        """Headlines string many nouns together, so a part is as good as the whole if that is too long for a name."""
        for span in super().inside(roles, first, last):
            if span.stop - span.start <= LONGEST:
                yield span._replace(opens=True, closes=True) if last - first > LONGEST else span

    def written(self, words: Sequence[str]) -> str:
        """Words of an alphabet keep their spaces."""
        return re.sub(f"(?<![{ALPHABETIC}]) | (?![{ALPHABETIC}])", self.space, " ".join(words))

    @cached_property
    def _unigrams(self) -> Unigram:
        shares = dict.fromkeys(self.lexicon, RARE) | dict(commonest(self.code))
        return Unigram([("\0", 0.0), *((word, log(share)) for word, share in shares.items())], 0, False)
