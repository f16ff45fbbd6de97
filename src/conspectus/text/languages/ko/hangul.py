"""The sounds inside a Korean syllable, which decide the forms of particles and verbs."""

from collections.abc import Iterator
from unicodedata import normalize

# Consonants as they close a syllable.
N, L, M, P, PAST = "\u11ab", "\u11af", "\u11b7", "\u11b8", "\u11bb"
OF_VERBS = frozenset([PAST, "\u11ad", "\u11b6"])  # No noun has those of 했, 않 and 잃.
# The last vowel of a stem, and what it becomes with the ending 어: 마치 and 마쳐, 배우 and 배워, 바쁘 and 바빠.
CONTRACTIONS = (("\u1175", "\u1167"), ("\u116e", "\u116f"), ("\u1169", "\u116a"), ("\u1173", "\u1165"))


def final(word: str) -> str:
    """Return the consonant that closes a word's last syllable, or nothing."""
    last = normalize("NFD", word[-1])
    return last[2:] if is_syllable(word[-1]) else ""


def is_syllable(letter: str) -> bool:
    """Tell whether a character is a whole syllable of Hangul."""
    return "가" <= letter <= "힣"


def stems(past: str) -> Iterator[str]:
    """Yield the stems that a past tense may come from: 마쳤 gives 마쳐 and 마치."""
    if past.endswith("했"):
        yield past[:-1] + "하"
    sounds = normalize("NFD", past)[:-1]
    for stem in (sounds, *(sounds[:-1] + plain for plain, merged in CONTRACTIONS if sounds[-1] == merged)):
        yield normalize("NFC", stem)


def forms(stem: str) -> Iterator[str]:
    """Yield a verb's stem, and what it becomes where an ending merges with it."""
    yield stem
    sounds = normalize("NFD", stem)
    if final(stem) == P:
        yield from forms(normalize("NFC", sounds[:-1]) + "우")
    elif final(stem) in ("", L):
        sounds = sounds.removesuffix(L)
        merged = [sounds[:-1] + new for plain, new in CONTRACTIONS if sounds[-1] == plain]
        yield from (normalize("NFC", form) for form in (*merged, *(sounds + last for last in (N, L, M, P))))
