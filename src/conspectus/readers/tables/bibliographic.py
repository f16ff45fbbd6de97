"""Telling a table of references from tickets, products and book reviews, which have titles and authors too."""

import re
from collections.abc import Collection, Mapping

from conspectus.readers.tables.names import NAMES, plain
from conspectus.readers.tables.prose import SENTENCE_WORDS, Profile

Roles = Mapping[str, tuple[str, ...]]
TAGS = frozenset(name for names in NAMES.values() for name in names if len(name) == 2) - {"id", "yr"}
OPINION = re.compile(r"review(?!er|ed)|comment|feedback|opinion|answer|response|message|rezension|kommentar|bewertung")
ABSTRACT = re.compile(r"abstract|^(ab|n2|briefsummary|zusammenfassung|resum[eo]n?|riassunto)$")
ABOUT_THE_WORK = ("text", "summary", "description", "body", "content", "fulltext")
# Columns of references that are long, and no text.
KNOWN_LONG = re.compile(r"references|affiliation|address|institution|conference|funding|citation|^(cr|c1|notes?)$")


def are_tags(names: Collection[str]) -> bool:
    """Tell whether the short names are a database's tags. On its own, PM is a project manager and DE a country."""
    tags = TAGS.intersection(names)
    return len(tags) > 1 and (not tags.isdisjoint(("ti", "t1", "ab", "n2")) or {"au", "py"} <= tags)


def is_bibliographic(roles: Roles, others: Mapping[str, Profile]) -> bool:
    """Tell whether each row stands for a work. `others` are the columns without a role, unless the text has one."""
    texts = [plain(name) for name in roles["text"]]
    if not roles["title"] or any(OPINION.search(name) and not ABSTRACT.search(name) for name in texts):
        return False
    journals = set(map(plain, roles["journal"])) - {"source", "publication", "venue"}
    if journals or roles["doi"] or roles["pmid"] or roles["arxiv"] or any(map(ABSTRACT.search, texts)):
        return True
    full = {plain(name): profile for name, profile in others.items() if profile.is_prose and profile.filled > 0.5}
    if any(map(OPINION.search, full)):
        return False
    has_year = any("year" in name or name in ("py", "jahr") for name in map(plain, roles["year"]))
    if set(map(plain, roles["authors"])) - {"author", "creator", "autor", "creators", "contributors"}:
        return True
    has_text = texts or any(
        name in ABOUT_THE_WORK or (profile.words >= SENTENCE_WORDS and not KNOWN_LONG.search(name))
        for name, profile in full.items()
    )
    return bool(roles["authors"]) and has_year and not has_text
