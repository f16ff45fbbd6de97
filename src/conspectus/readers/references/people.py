"""Authors' names: telling a person from an organisation, and a family name from the rest."""

import re
from collections.abc import Iterable
from functools import lru_cache

ORGANIZATION = re.compile(
    r"(?i)[&\d()]|\b(?:and|for|of|on|the|und|für|group|team|consortium|collaborat\w+|committee|council|commission"
    r"|organi[sz]ation|associat\w+|society|institut\w*|universit\w+|college|department|ministry|agency|office|bureau"
    r"|cent(?:er|re)s?|network|foundation|project|initiative|investigators|trialists|force|panel|board|program(?:me)?"
    r"|academy|federation|alliance|administration|authority|services?|nations|union|bank|library|laboratory|hospital"
    r"|government|national|international|corporation|company|inc|ltd|llc|gmbh|et al)\b"
)
INITIALS = re.compile(r"(?:[^\W\d_a-z]\.?-?){1,3}|(?:[^\W\d_a-z]\.-?)+")
SUFFIXES = ("Jr", "Jr.", "Sr", "Sr.", "II", "III")
MOST_WORDS = 5


@lru_cache(maxsize=4096)
def is_organization(name: str) -> bool:
    """Tell whether a name reads as that of a body."""
    return bool(ORGANIZATION.search(name)) or len(name.split()) > MOST_WORDS + ("," in name)


def unmarked(organizations: Iterable[str]) -> list[str]:
    """Return those names of bodies that would pass for a person's, and so have to be listed as such."""
    return [name for name in organizations if family_first(name) != name]


def family_first(name: str) -> str:
    """Return "Jane van Doe" as "van Doe, Jane", and "Doe JA" as "Doe, JA". Any other name stays as it is."""
    words = name.split()
    if "," in name or is_organization(name) or not re.search("[A-Za-zÀ-ӿ]", name):
        return name
    suffix = [words.pop()] if len(words) > 2 and words[-1] in SUFFIXES else []
    if len(words) < 2:
        return name
    if _are_initials(words[-1]) and not _are_initials(words[0]):
        cut = next(n for n in range(1, len(words)) if all(map(_are_initials, words[n:])))
        family, given = words[:cut], words[cut:]
    else:
        cut = next((n for n in range(1, len(words)) if words[n][0].islower()), len(words) - 1)
        given, family = words[:cut], words[cut:]
    return ", ".join([" ".join(family), " ".join(given), *suffix])


def _are_initials(word: str) -> bool:
    return word.isupper() and bool(INITIALS.fullmatch(word))
