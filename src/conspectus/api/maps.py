"""Making, saving and loading maps."""

import os
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from conspectus import export
from conspectus.api import reading
from conspectus.errors import ConspectusError, InputError
from conspectus.export import outline
from conspectus.files import PathLike, Plan
from conspectus.maps.selectors import load_selector
from conspectus.parallel import one_thread
from conspectus.topics import MapData
from conspectus.version import __version__

if TYPE_CHECKING:
    from conspectus.knowledge import Knowledge
    from conspectus.text.preferences import Preferences

BUILTIN = "builtin"
MOST_TOPICS = 200


class TopicMap(MapData):
    """A collection with its topics. `print` gives its outline, and a notebook shows its page."""

    def save(self, path: PathLike, *, text: bool = True, columns: Iterable[str] = ()) -> None:
        """Write the map in the format that the suffix names, but never over a file that its documents came from.

        A page holds titles, texts, reference fields, dates and categories. Without `text`, every format holds only
        titles, reference fields and the map's results. `columns` names further ones for both.
        """
        read = self.documents.report.files if self.documents.report else ()
        Plan([path], [one.file for one in read if one.records and not (text and one.format == "saved map")]).check()
        export.save_map(self, path, text=text, columns=columns)

    def with_documents(self, documents: Any) -> "TopicMap":
        """Return the map with new documents filed into its topics, which keep their ids, names and places.

        `documents` is whatever `build_map` takes. Those that the map lacks are added with the field `is_new`. Of
        those that it has, it takes the new text and the changed fields.
        """
        from conspectus.api.updating import file_documents

        return file_documents(self, documents)

    def to_pandas(self) -> Any:
        """Return a data frame with a row for each document, its main `topic` and all its `topics`."""
        try:
            import pandas
        except ImportError:
            raise ConspectusError("This needs pandas. Add it with: pip install pandas") from None
        return pandas.DataFrame(self.document_rows())

    def __str__(self) -> str:
        return outline.render_text(self)

    def __repr__(self) -> str:
        return f"<TopicMap {self.title!r}: {outline.size(self)}>"

    def _repr_html_(self) -> str:
        from conspectus.export.page import notebook_html

        return notebook_html(self)


def build_map(
    documents: Any,
    topics: int | None = None,
    *,
    title: str | None = None,
    knowledge: PathLike = BUILTIN,
    only_knowledge: bool = False,
    selector: str = "learned",
    model: PathLike | None = None,
    language: str | None = None,
    ignore: PathLike | Iterable[str] = (),
    synonyms: PathLike | Iterable[Sequence[str]] = (),
) -> TopicMap:
    """Return the map of a collection, or of paths, strings, dicts or a data frame.

    `topics` is the most that it may have: by default 30, fewer for a small collection and 60 for a large one.
    `knowledge` is "builtin", a pack's path or "wikipedia"; with `only_knowledge`, every topic is one of its concepts.
    `model` is a file from `conspectus train maps`. `language` overrides detection. `ignore` lists terms that name no
    topic, and `synonyms` groups of terms that mean the same, the preferred one first; each may be the path of a file.
    """
    from conspectus.knowledge import collector
    from conspectus.maps.building import Draft
    from conspectus.maps.corpus import LARGE, distinct

    if topics is not None and not (hasattr(topics, "__index__") and 1 <= topics <= MOST_TOPICS):
        raise InputError(f"A map cannot have {topics!r} topics. Give a whole number from 1 to {MOST_TOPICS}.")
    select, wishes = load_selector(selector, model), preferences(ignore, synonyms)
    collection = reading.as_collection(documents)
    if not len(collection):
        raise InputError("There are no documents to map.")
    with collector.paused(), one_thread(), opened(knowledge, only_knowledge) as source:
        if len(collection) > LARGE and len(copies := distinct(collection)) > LARGE:
            from conspectus.maps.large.building import Request, large_map

            request = Request(select, topics, wishes, language, source, only_knowledge)
            found, described = large_map(collection, copies, request)
        else:
            found, described = Draft.of(collection, wishes, language, source, only_knowledge).finish(select, topics)
    built_with = {
        "conspectus": __version__,
        "knowledge": source.about.name if source else BUILTIN,
        "selector": selector,
    }
    return TopicMap(collection.title if title is None else title, found, described, built_with)


def load_map(path: PathLike) -> TopicMap:
    """Return a map that was saved as JSON."""
    return converted(reading.read_map(path))


def converted(saved: MapData, topics: int | None = None, title: str | None = None) -> TopicMap:
    """Return a saved map, or its first topics, without building anything."""
    kept = saved.topics
    if topics is not None and topics < len(kept):
        from conspectus.maps.assembly import prefix

        kept = prefix(kept, topics)
    title = saved.title if title is None else title
    return TopicMap(title, kept, saved.documents, saved.built_with, saved.extra, saved.seen)


def preferences(ignore: PathLike | Iterable[str], synonyms: PathLike | Iterable[Sequence[str]]) -> "Preferences":
    """Return the user's lists, each given as it is or as a file."""
    from conspectus.text.preferences import Preferences

    terms = reading.read_terms(ignore) if isinstance(ignore, str | os.PathLike) else ignore
    listed, more = reading.read_synonyms(synonyms) if isinstance(synonyms, str | os.PathLike) else (synonyms, [])
    groups = list(listed)
    if any(isinstance(group, str) for group in groups):
        raise InputError('Give synonyms as groups, the preferred name first: [["Heart attack", "MI"], ...].')
    return Preferences([*terms, *more], groups)


def opened(knowledge: PathLike, only_knowledge: bool = False) -> "AbstractContextManager[Knowledge | None]":
    """Return the knowledge for a `with` block; the builtin one is None."""
    from conspectus.knowledge import open_knowledge

    if str(knowledge).lower() != BUILTIN:
        return open_knowledge(knowledge)
    if only_knowledge:
        raise InputError("To keep to the concepts of some knowledge, name it: a pack, or wikipedia.")
    return nullcontext()
