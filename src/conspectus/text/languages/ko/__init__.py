"""Korean. Spaces part its words, but particles and endings hang on them.

The everyday words of its frequency list are bare stems and endings, so one that is there needs no cutting.
"""

import re
from collections.abc import Sequence
from functools import cached_property

from conspectus.text.languages.frequencies import commonest, share
from conspectus.text.languages.ko import hangul
from conspectus.text.languages.lexicon import Chances
from conspectus.text.languages.unspaced import LETTERS, Unspaced

COPULA = re.compile("이[다고며란라지므던면었에기거시니]|입니|였|예요|라[는고며면]|[인임]$|인[데지]|인가요|임[을이에]")
AFTER_CONSONANT, AFTER_VOWEL = re.compile("[은을과으]|이(?:$|[나랑든])"), re.compile("[는를가와나랑였예라]")
DOUBTFUL = frozenset("나도야여랑만인임엔겐께")  # Foreign names end in these about as often as they are particles.
SUFFIXES = "성화자력률율형용권제법비량액료금품물학층점실장원소부사길지별"
# A noun with one of these after it is a verb or an adjective: 발표했다, 중요한.
DOING = re.compile("[하한할함합해되된될됨됩돼받]|시[키킨킬켜]|스[러런럽]|드[리린릴립려]|당[하한할해]|[있없같롭]")
FINITE = re.compile(
    "(?:[니는한된진간린든온난인]다|[어아해여워져][서요]|[세나까네데게에]요|십시오|듯이|도록|지만|[는은]데|로운)$"
)
# A known noun may end in one of these too.
LINKING = re.compile(
    "(?:[며면져쳐켜혀려른듯죠게므]|거나|하실|해질|[하되]자|[어아해]야|[하해]지|[져혀어아][진질]|[으하다]는건?)$"
)
LONGEST_ENDING = 7
AS_A_WORD = 0.05  # An everyday word stays whole unless it is this rare beside its seeming stem: 폴로 and 폴.


class Korean(Unspaced):
    names = ("korean", "한국어")
    space = " "
    conjunction = "및"
    runs = re.compile(rf"(?P<other>\d*[{LETTERS}][{LETTERS}\d.&+#-]*)|[^{LETTERS}'-]+|.")  # Digits stay: 코로나19.

    def cut(self, run: str) -> Sequence[str]:
        """Return a stem and the particles that hang on it, or else the whole."""
        if self.entry(run) or self._is_particle(run) or run in self._verbs:
            return [run]
        cuts: list[Sequence[str]] = [split for split in _splits(run) if self._may_cut(*split)]
        return max([*cuts, [run]], key=lambda cut: self._certainty(cut[0]))

    def guess(self, word: str) -> Chances:
        if not hangul.is_syllable(word[-1]):
            return super().guess(word)
        if self._is_particle(word):
            return {"P": 1.0}
        if re.match(r"제?\d", word):
            return {"C": 1.0}
        if word[1:].endswith("적"):
            return {"J": 1.0}
        return {"R": 1.0} if word.endswith("히") else {"V": 1.0} if self._is_verb(word) else {"N": 1.0}

    def _may_cut(self, stem: str, ending: str) -> bool:
        if not self._is_particle(ending) or share(stem + ending, self.code) > AS_A_WORD * share(stem, self.code):
            return False
        if ending in DOUBTFUL and not self._certainty(stem) and not stem.endswith("적"):
            return False
        if not hangul.is_syllable(stem[-1]):
            return True
        last = hangul.final(stem)
        if ending[0] == "로":
            return not last or (last == hangul.L and self._certainty(stem) > 0)
        return not (AFTER_VOWEL if last else AFTER_CONSONANT).match(ending)

    def _is_particle(self, ending: str) -> bool:
        """The plural's 들 and the forms of "to be" count too."""
        ending = ending.removeprefix("들")
        is_copula = ending == "이자" or (COPULA.match(ending) and self._are_endings(ending.removeprefix("이")))
        return not ending or "P" in self.entry(ending) or bool(is_copula)

    def _are_endings(self, text: str) -> bool:
        return all(re.search("[AP]", self.entry(part)) or part == "임" for part in super().cut(text))

    def _certainty(self, stem: str) -> int:
        """Return how sure it is that a word ends here: 2 if it is known, and 1 if its last part is."""
        if self._is_known(stem):
            return 2 if len(stem) > 1 or self.entry(stem) else 0
        if stem[-1] in SUFFIXES and len(stem) > 2 and self._is_known(stem[:-1]):
            return 1
        *others, last = super().cut(stem)
        return int(len(last) > 1 and len(last + "".join(others[-1:])) > 3 and not self._is_particle(last))

    def _is_known(self, word: str) -> bool:
        return bool(self.entry(word) or share(word, self.code))

    def _is_verb(self, word: str) -> bool:
        if word in self._verbs or FINITE.search(word) or not hangul.OF_VERBS.isdisjoint(map(hangul.final, word)):
            return True
        if self._is_known(word):
            return any(self._inflects(stem, rest) for stem, rest in _splits(word) if len(stem) > 1)
        return bool(LINKING.search(word)) or any(self._inflects(*split) for split in _splits(word))

    def _inflects(self, stem: str, rest: str) -> bool:
        """Tell whether a verb has endings or a second verb after it, or a noun has what makes it a verb."""
        if stem in self._verbs or "V" in self.entry(stem):
            return self._are_endings(rest) or (len(stem) > 1 and len(rest) > 1 and self._is_verb(rest))
        if not (doing := DOING.match(rest)) or not self._are_endings(rest[doing.end() :]):
            return False
        if rest == "해":  # It is also a sea: 발트해.
            return self.entry(stem).startswith(("N", "F", "E"))
        return len(rest) > 1 or (len(stem) > 1 and self._certainty(stem) > 0)

    @cached_property
    def _verbs(self) -> frozenset[str]:
        """The forms of the listed verbs, and of those whose past tense is an everyday word."""
        pasts = (word for word, _ in commonest(self.code) if len(word) > 1 and hangul.final(word) == hangul.PAST)
        stems = [stem for past in pasts for stem in hangul.stems(past)]
        stems += [word for word, tags in self.lexicon.items() if tags[0] == "V"]
        forms = (form for stem in stems for form in (hangul.forms(stem) if len(stem) > 1 else [stem]))
        return frozenset(form for form in forms if self.entry(form)[:1] in "V")


def _splits(word: str) -> list[tuple[str, str]]:
    return [(word[:place], word[place:]) for place in range(max(1, len(word) - LONGEST_ENDING), len(word))]


LANGUAGE = Korean
