"""Where concepts come from: a pack of Wikipedia or of a thesaurus, or a live wiki, behind one interface."""

import re

from conspectus.files import PathLike
from conspectus.knowledge.interface import About, Category, Concept, Knowledge, Passage

__all__ = ["About", "Category", "Concept", "Knowledge", "Passage", "open_knowledge"]

LIVE = re.compile(r"(?i)wikipedia(:.*)?|https?://.*")


def open_knowledge(spec: PathLike, *, most_requests: int | None = None) -> Knowledge:
    """Return the knowledge that `--knowledge` names: a pack's path, "wikipedia", "wikipedia:de" or an API address.

    `most_requests` caps what a live wiki is asked. "builtin" is no knowledge in this sense: callers use None for it.
    """
    if isinstance(spec, str) and LIVE.fullmatch(spec):
        from conspectus.knowledge.live.wiki import LiveWiki

        return LiveWiki(spec, most_requests)
    from conspectus.knowledge.packs.reading import Pack

    return Pack(spec)
