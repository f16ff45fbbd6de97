"""Korean. Spaces part its words, but particles and endings hang on them."""

import re
from collections.abc import Sequence

from conspectus.text.languages.lexicon import Chances
from conspectus.text.languages.unspaced import Unspaced

# A noun with one of these after it is a verb or an adjective: 발표했다, 중요한.
DOING = re.compile("[하한할함합해했되된될됨됩돼됐]|시[키킨킬켜켰]|스[러런럽]|적[인으이]")
VERBAL = re.compile("(?:[서며면여져려고게]|이자)$")


class Korean(Unspaced):
    names = ("korean", "한국어")
    space = " "
    conjunction = "및"

    def cut(self, run: str) -> Sequence[str]:
        """Return a noun and what hangs on it. Any other word stays whole."""
        if self.entry(run):
            return [run]
        parts = list(super().cut(run))
        count = len(parts)
        while count > 1 and self._is_ending(parts[count - 1]):
            count -= 1
        stem, ending = "".join(parts[:count]), "".join(parts[count:])
        is_noun = not DOING.match(ending) and not self.entry(parts[count - 1]).startswith(("V", "A", "D", "P"))
        return [stem, ending] if ending and is_noun and not self._has_verb(parts[:count]) else [run]

    def guess(self, word: str) -> Chances:
        parts = super().cut(word)
        if word[0].isascii() or len(parts) == 1:
            return super().guess(word)
        if all(map(self._is_ending, parts)):
            return {"P": 1.0}
        is_verb = self._is_ending(parts[-1]) or self.entry(parts[-1]).startswith("V") or VERBAL.search(word)
        return {"V": 1.0} if is_verb or self._has_verb(parts) else {"N": 1.0}

    def chances(self, word: str, is_cased: bool) -> Chances:
        return {"J": 1.0} if word[2:].endswith("적") and not self.entry(word) else super().chances(word, is_cased)

    def roles(self, words: Sequence[str], tags: str) -> str:
        """What counts a number is in no phrase: "3년"."""
        roles = super().roles(words, tags)
        counts = (tag == "C" and len(word) <= 2 for tag, word in zip(" " + tags, words, strict=False))
        return "".join("O" if is_count else role for role, is_count in zip(roles, counts, strict=True))

    def _has_verb(self, parts: Sequence[str]) -> bool:
        """A syllable may be that of a foreign name, whatever else it is."""
        return any(len(part) > 1 and self.entry(part).startswith(("V", "D")) for part in parts)

    def _is_ending(self, part: str) -> bool:
        tags = self.entry(part)
        return tags[:1] in ("P", "A") or part == "들" or ("A" in tags and bool(DOING.match(part)))


LANGUAGE = Korean
