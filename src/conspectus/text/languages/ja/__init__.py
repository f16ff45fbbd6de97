"""Japanese. Its scripts show most of its grammar: nouns are in kanji or katakana, and endings in hiragana."""

import re
from collections.abc import Sequence

from conspectus.text.languages.lexicon import Chances
from conspectus.text.languages.unspaced import Unspaced

KATAKANA = re.compile("([ァ-ヺ][ァ-ヺー]*)")
KANJI = re.compile("[一-鿿々]+")
HIRAGANA = re.compile("[ぁ-ゖ]")
DOING = frozenset(
    {"し", "する", "さ", "すれ", "せ", "しよ", "でき", "できる", "す", "すべき"}
)  # They make a noun a verb.


class Japanese(Unspaced):
    names = ("japanese", "日本語")
    conjunction = "と"

    def cut(self, run: str) -> Sequence[str]:
        """A word in katakana stays whole. A lone kanji joins the kanji before it, or else those after it."""
        words: list[str] = []
        for place, part in enumerate(KATAKANA.split(run)):
            for word in [part] if place % 2 else super().cut(part) if part else []:
                if words and self._joins(words[-1], word):
                    words[-1] += word
                else:
                    words.append(word)
        return words

    def guess(self, word: str) -> Chances:
        if HIRAGANA.match(word[-1]):
            return {"V": 1.0} if KANJI.match(word) else {"O": 1.0}
        if self.entry(word[0]).startswith("C") and len(word) <= 3:
            return {"C": 1.0}
        return {"J": 1.0} if word.endswith("的") else super().guess(word)

    def roles(self, words: Sequence[str], tags: str) -> str:
        """No phrase has a noun that serves as a verb or an adjective, nor what counts a number: "3年間"."""
        roles = list(super().roles(words, tags))
        for place in range(1, len(words)):
            if words[place] in DOING or words[place] == "な":
                roles[place - 1] = "O"
            elif tags[place - 1] == "C" and len(words[place]) <= 2:
                roles[place] = "O"
        return "".join(roles)

    def _joins(self, first: str, second: str) -> bool:
        if KATAKANA.fullmatch(first):
            return len(second) == 1 and self.entry(second)[:1] in ("N", "J", "O") and bool(KANJI.match(second))
        is_time = self.entry(second)[:1] == "R" or (
            self.entry(first)[:1] in ("R", "F") and len(first) == 1 < len(second)
        )
        return bool(KANJI.fullmatch(first + second)) and 1 in (len(first), len(second)) and not is_time


LANGUAGE = Japanese
