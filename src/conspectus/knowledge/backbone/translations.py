"""The names of the fields and news subjects in other languages: IPTC's own, and those that a language adds or mends."""

from collections.abc import Mapping
from functools import cache

from conspectus.knowledge.backbone.tables import TRANSLATIONS
from conspectus.text import languages


@cache
def names_in(code: str) -> Mapping[str, str]:
    """Return the names by their English ones, as they stand inside a sentence."""
    path = TRANSLATIONS / f"{code}.tsv"
    lines = path.read_text("utf-8").splitlines()[1:] if path.is_file() else []
    return {**dict(line.split("\t") for line in lines), **languages.get(code).field_names}


def in_english(name: str, code: str) -> str | None:
    """Return the English name of the field or news subject that has this one, in any letter case."""
    return name if languages.get(code).has_models else _english_names(code).get(name.casefold())


@cache
def _english_names(code: str) -> Mapping[str, str]:
    return {name.casefold(): english for english, name in reversed(list(names_in(code).items()))}
