"""Chinese. Jieba cuts it into words, and gives the tags of those that are not listed."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from conspectus.text.languages.frequencies import folded
from conspectus.text.languages.lexicon import Chances
from conspectus.text.languages.unspaced import Unspaced

JIEBA_TAGS: dict[str, Chances] = {
    **{tag: {"X": 1.0} for tag in ("nr", "nrt", "nrfg", "ns", "nt", "nz")},
    **{tag: {"N": 1.0} for tag in ("n", "j", "x")},
    "vn": {"N": 0.7, "V": 0.3},
    "v": {"V": 0.9, "N": 0.1},
    "l": {"N": 0.5, "R": 0.5},
    "b": {"J": 1.0},
}


class Chinese(Unspaced):
    names = ("chinese", "中文")
    conjunction = "与"

    def cut(self, run: str) -> Sequence[str]:
        """Traditional characters are cut where the simplified ones would be."""
        import rjieba

        ends = accumulate(map(len, rjieba.cut(folded(run, self.code))), initial=0)
        return [run[start:stop] for start, stop in pairwise(ends)]

    def guess(self, word: str) -> Chances:
        import rjieba

        if word[0].isascii():
            return super().guess(word)
        if self.entry(word[0]).startswith("C") and len(word) <= 3:
            return {"C": 1.0}
        (_, tag), *others = rjieba.tag(self.listed(word))
        return {"N": 1.0} if others else JIEBA_TAGS.get(tag, {"R": 1.0})

    def role(self, word: str, tag: str) -> str:
        """A lone character is mostly a piece of a word that was cut wrongly."""
        return "O" if len(word) == 1 else super().role(word, tag)


LANGUAGE = Chinese
