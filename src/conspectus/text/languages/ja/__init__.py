"""Japanese. Its scripts show most of its grammar: nouns are in kanji or katakana, and endings in hiragana."""

import re
from collections.abc import Sequence
from itertools import pairwise

from conspectus.text.languages.lexicon import Chances
from conspectus.text.languages.unspaced import Unspaced

KATAKANA = re.compile("([ァ-ヺ][ァ-ヺー]*)")
KANJI = re.compile("[一-鿿々]+")
HIRAGANA = re.compile("[ぁ-ゖ]")
# These make the noun before them a verb or an adjective.
DOING = re.compile("し|しよ|した|して|します|する|され?|すれ|せ|でき[るた]?|出来る?|す|すべき|いたし|な")
NOMINAL = re.compile(
    ".*[一-鿿].*[きぎしちびみりえけげせめれさ]"
)  # The form in which a verb serves as a noun: 申し込み.
AFTER_NOUNS = frozenset("をがのはや")
PREFIXES = frozenset("新再非不未無高低大小超多副総全最脱")


class Japanese(Unspaced):
    names = ("japanese", "日本語")
    conjunction = "と"

    def cut(self, run: str) -> Sequence[str]:
        """A word in katakana stays whole. A lone kanji joins the word before it, or else the one after it."""
        parts: list[str] = []
        for place, part in enumerate(KATAKANA.split(run)):
            parts += [part] if place % 2 else super().cut(part)
        words: list[str] = []
        for part, following in pairwise([*parts, ""]):
            if words and self._joins(words[-1], part, following):
                words[-1] += part
            else:
                words.append(part)
        return words

    def guess(self, word: str) -> Chances:
        if HIRAGANA.match(word[-1]):
            return {"V": 1.0} if KANJI.match(word) else {"O": 1.0}
        if self.entry(word[0]).startswith("C") and len(word) <= 3 and self.entry(word[-1])[:1] in ("C", "R"):
            return {"C": 1.0}
        return {"J": 1.0} if word.endswith("的") else super().guess(word)

    def options(self, sentence: Sequence[str]) -> list[Chances]:
        """The particle after a word shows it to be a noun, though it ends in hiragana."""
        found = zip(super().options(sentence), pairwise([*sentence, ""]), strict=True)
        return [{"N": 1.0} if self._is_noun(*pair) else chances for chances, pair in found]

    def roles(self, words: Sequence[str], tags: str) -> str:
        """No phrase has a noun that serves as a verb or an adjective, nor what counts a number: "3年間"."""
        roles = list(super().roles(words, tags))
        for place in range(1, len(words)):
            if DOING.fullmatch(words[place]):
                roles[place - 1] = "O"
            elif tags[place - 1] == "C" and len(words[place]) <= 2:
                roles[place] = "O"
        return "".join(roles)

    def _is_noun(self, word: str, following: str) -> bool:
        if following not in AFTER_NOUNS or self.entry(word)[:1] not in "V":
            return False
        return bool(NOMINAL.fullmatch(word)) or (following == "を" and len(word) > 2 and word[-1].isalpha())

    def _joins(self, first: str, second: str, following: str) -> bool:
        if not KANJI.fullmatch(second):
            return first in PREFIXES and bool(KATAKANA.match(second))
        if self.entry(second).startswith(("R", "V")) or self.entry(first).startswith(("R", "T", "U", "K")):
            return False
        if second in PREFIXES and len(first) > 1 and (KANJI.fullmatch(following) or KATAKANA.match(following)):
            return False
        if len(second) == 1:
            return bool(KANJI.fullmatch(first[-1]) or KATAKANA.fullmatch(first))
        return bool(KANJI.fullmatch(first)) and len(first) == 1


LANGUAGE = Japanese
