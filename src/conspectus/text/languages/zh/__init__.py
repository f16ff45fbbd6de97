"""Chinese. Jieba cuts it into words, and gives the tags of those that are not listed."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from conspectus.text.languages.frequencies import folded
from conspectus.text.languages.lexicon import Chances
from conspectus.text.languages.unspaced import ALPHABETIC, FOREIGN, Unspaced

JIEBA_TAGS: dict[str, Chances] = {
    **{tag: {"X": 1.0} for tag in ("nr", "nrt", "nrfg", "ns", "nt", "nz")},
    **{tag: {"N": 1.0} for tag in ("n", "j", "x")},
    "vn": {"N": 0.7, "V": 0.3},
    "v": {"V": 0.9, "N": 0.1},
    "l": {"N": 0.5, "R": 0.5},
    "b": {"J": 1.0},
}
SUFFIXES = frozenset("率器性者费卡剂症癌仪机师员险税法学论量值病股业商权链网库码厂站赛队馆店车片图层期单区")
# Jieba takes these into the new words that it finds, if they stand beside one.
STRAY = re.compile(
    "([的了在是和与为被将称等对从把也都就未已又这那我你他她]?)(.+?)([的了在是和与为被将称等对也都就说]?)"
)
PLACED = re.compile(".{2,}[上中下里内后前时]|.+[于到]")  # A word with its postposition: 市面上, 放于.
COUNTED = (
    r"\d[\d.,]*(?=[万萬亿億年月日个個岁歲])[万萬亿億]?[年月日个個岁歲]?"  # Jieba would join these to the next word.
)
BEFORE_VERBS, AFTER_VERBS = frozenset("不没未已能可要会被也都就地"), frozenset("了着过")
LONGEST_LISTED = 3  # In jieba's words.


class Chinese(Unspaced):
    """The role n is that of a noun of one character, which needs another beside it: 碳排放."""

    names = ("chinese", "中文")
    denials = frozenset({"没有", "无", "不"})
    conjunction = "与"
    shape = re.compile("(?:n?[JNX])*n?[NX]n?")
    runs = re.compile(f"(?P<other>{COUNTED}|{FOREIGN})|[^{ALPHABETIC}'-]+|.")

    def cut(self, run: str) -> Sequence[str]:
        """Traditional characters are cut where the simplified ones would be."""
        import rjieba

        words = [part for word in rjieba.cut(folded(run, self.code)) for part in self._freed(word)]
        ends = accumulate(map(len, self._mended(words)), initial=0)
        return [run[start:stop] for start, stop in pairwise(ends)]

    def guess(self, word: str) -> Chances:
        import rjieba

        if word[0].isascii():
            return super().guess(word)
        if PLACED.fullmatch(word := self.listed(word)):
            return {"R": 1.0}
        (_, tag), *others = rjieba.tag(word)
        if tag.startswith("m") and len(word) <= 4:
            return {"C": 1.0}
        is_noun = others or (len(word) > 2 and word[-1] in SUFFIXES and tag[0] != "n")
        return {"N": 1.0} if is_noun else JIEBA_TAGS.get(tag, {"R": 1.0})

    def options(self, sentence: Sequence[str]) -> list[Chances]:
        """Many words are both nouns and verbs, and only a particle beside them tells which."""
        words = ["", *map(self.listed, sentence), ""]
        found = zip(words, super().options(sentence), words[2:], strict=False)
        return [_settled(*one) for one in found]

    def role(self, word: str, tag: str) -> str:
        """Any other lone character is mostly a piece of a word that was cut wrongly."""
        if len(word) > 1:
            return super().role(word, tag)
        return "n" if tag == "N" and self.entry(word) == "N" else "O"

    def _freed(self, word: str) -> list[str]:
        """Part a word from what is no part of it. Jieba also has clauses for words: 发表声明."""
        import rjieba

        first, second = self.entry(word[:2]), self.entry(word[2:])
        is_clause = (first in ("R", "V") and second) or (first.startswith("F") and second == "V")
        if len(word) == 4 and is_clause and not self.entry(word):
            return [word[:2], word[2:]]
        found = STRAY.fullmatch(word)
        return [*filter(None, found.groups())] if found and rjieba.cut(word, False)[1:] else [word]

    def _mended(self, words: list[str]) -> Iterator[str]:
        """Join the words that are listed as one, and give each suffix to its word."""
        start = 0
        while start < len(words):
            rows = (words[start : start + count] for count in range(LONGEST_LISTED, 1, -1))
            row = next(filter(self._is_one_noun, rows), words[start : start + 1])
            yield "".join(row)
            start += len(row)

    def _is_one_noun(self, row: list[str]) -> bool:
        if len(row) == 2 and row[1] in SUFFIXES and len(row[0]) > 1:
            chances = self.states(row[0], False)
            return "N" in chances or "J" in chances
        return len(word := "".join(row)) > 2 and self.entry(word).startswith(("N", "X"))


def _settled(before: str, chances: Chances, after: str) -> Chances:
    if "V" in chances and (before in BEFORE_VERBS or after in AFTER_VERBS):
        return {"V": 1.0}
    return {"N": 1.0} if "N" in chances and before == "的" else chances


LANGUAGE = Chinese
