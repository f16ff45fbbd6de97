"""The names of the fields and news subjects in other languages: IPTC's own, and those that a language adds or mends."""

import re
from collections.abc import Mapping
from functools import cache, reduce

from conspectus.knowledge.backbone.tables import TRANSLATIONS
from conspectus.text import languages


@cache
def names_in(code: str) -> Mapping[str, str]:
    """Return the names by their English ones, as they stand inside a sentence."""
    path = TRANSLATIONS / f"{code}.tsv"
    lines = path.read_text("utf-8").splitlines()[1:] if path.is_file() else []
    return {**dict(line.split("\t") for line in lines), **languages.get(code).field_names}


def naming_language(code: str) -> str:
    """Return the language in which a map of this one has its fields: itself if it names any, and else English."""
    return code if names_in(code) else "en"


def name_in(english: str, code: str) -> str | None:
    """Return the name in a language of a field, of a subject of news, or of some of its parts joined by "and"."""
    language, names = languages.get(code), names_in(code)
    if language.has_models:
        return english
    parts = list(dict.fromkeys(names.get(part) for part in parts_of(english)))
    return names.get(english) or (reduce(language.joined, filter(None, parts)) if all(parts) else None)


def parts_of(english: str) -> list[str]:
    """Return the parts of a name such as "economy, business and finance"."""
    return re.split(", | and ", english)


def in_english(name: str, code: str) -> str | None:
    """Return the English name of the field or news subject that has this one, in any letter case."""
    return name if languages.get(code).has_models else _english_names(code).get(name.casefold())


@cache
def _english_names(code: str) -> Mapping[str, str]:
    return {name.casefold(): english for english, name in reversed(list(names_in(code).items()))}
