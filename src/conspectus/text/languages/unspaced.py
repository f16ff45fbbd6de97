"""What Chinese, Japanese and Korean share: no space parts their words, and nouns run on into longer ones."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import log

from tokenizers.models import Unigram

from conspectus.text.languages.base import Span
from conspectus.text.languages.frequencies import commonest
from conspectus.text.languages.lexicon import Chances
from conspectus.text.languages.listed import Listed

ALPHABETIC = "A-Za-z0-9\u00c0-\u052f"
RUN = re.compile(rf"(?P<other>[{ALPHABETIC}][{ALPHABETIC}.,'/&+#-]*)|[^{ALPHABETIC}-]+|-")
RARE = 1e-7
LONGEST = 3  # Words in a phrase.


class Unspaced(Listed):
    """A subclass cuts a run of its own script into words."""

    space = ""
    cuts_words = True
    shape = re.compile("[JNX]*[NX]")

    def pieces(self, token: str) -> Sequence[str]:
        return [word for run in RUN.finditer(token) for word in ([run[0]] if run["other"] else self.cut(run[0]))]

    def cut(self, run: str) -> Sequence[str]:
        """Return the likeliest row of everyday words that spells a run. Letters that spell none stay together."""
        return [token.value for token in self._unigrams.tokenize(run)]

    def guess(self, word: str) -> Chances:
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
