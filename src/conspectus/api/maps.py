"""Making, saving and loading maps."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from conspectus import export
from conspectus.api import reading, recipes
from conspectus.errors import ConspectusError, InputError
from conspectus.export import outline
from conspectus.files import PathLike, Plan
from conspectus.maps.recipe import BUILTIN, KEY, LEARNED, Recipe
from conspectus.topics import MapData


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

    def with_documents(self, documents: Any, *, encoder: PathLike | None = None) -> "TopicMap":
        """Return the map with new documents filed into its topics, which keep their ids, names and places.

        `documents` is whatever `build_map` takes. Those that the map lacks are added with the field `is_new`. Of
        those that it has, it takes the new text and the changed fields. They are read as the map's recipe says,
        unless `encoder` names another one.
        """
        from conspectus.api.updating import file_documents

        return converted(file_documents(self, documents, recipes.settled(encoder=encoder)))

    def rebuilt(self, **settings: Any) -> "TopicMap":
        """Return a new map of the same documents, with the same corrections.

        It is built by this map's recipe. Each setting replaces one item of that; they are `build_map`'s, without
        `title` and `vectors`.
        """
        from conspectus.api.updating import rebuild_map

        return converted(rebuild_map(self, recipes.settled(**settings)))

    def to_pandas(self) -> Any:
        """Return a data frame with a row for each document, its main `topic`, all its `topics`, and their facts."""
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
    encoder: PathLike | None = None,
    vectors: Any = None,
    knowledge: PathLike = BUILTIN,
    only_knowledge: bool = False,
    selector: str = LEARNED,
    model: PathLike | None = None,
    language: str | None = None,
    ignore: PathLike | Iterable[str] = (),
    synonyms: PathLike | Iterable[Sequence[str]] = (),
) -> TopicMap:
    """Return the map of a collection, or of paths, strings, dicts or a data frame.

    `topics` is the most that it may have: by default 30, fewer for a small collection and 60 for a large one.
    `encoder` is "static", a name on the Hugging Face hub or a folder; by default all-MiniLM-L6-v2, which is downloaded
    once. In its place, `vectors` is an array of your own with a row for each row of the input.
    `knowledge` is "builtin", a pack's path or "wikipedia"; with `only_knowledge`, every topic is one of its concepts.
    `model` is a file from `conspectus train maps`. `language` is that of the names, by default that of most documents.
    `ignore` lists terms that name no topic, and `synonyms` groups of terms that mean the same, the preferred one first;
    each may be the path of a file.
    """
    return new_map(
        documents, title=title, vectors=vectors, encoder=encoder, topics=topics, knowledge=knowledge,
        only_knowledge=only_knowledge, selector=selector, model=model, language=language, ignore=ignore,
        synonyms=synonyms,
    )  # fmt: skip


def new_map(documents: Any, *, title: str | None = None, vectors: Any = None, **settings: Any) -> TopicMap:
    """Return what `build_map` does. The settings may be any items of a recipe."""
    from conspectus.api.building import built

    recipe = Recipe(**recipes.settled(**settings))
    if vectors is not None and recipe.encoder:
        raise InputError("Vectors of your own take the encoder's place. Leave out either the vectors or the encoder.")
    return converted(built(reading.as_collection(documents), recipe, vectors), title=title)


def load_map(path: PathLike) -> TopicMap:
    """Return a map that was saved as JSON."""
    return converted(reading.read_map(path))


def converted(saved: MapData, topics: int | None = None, title: str | None = None) -> TopicMap:
    """Return a saved map, or its first topics, without building anything."""
    if topics is not None and topics < len(saved.topics):
        from conspectus.maps.assembly import prefix

        saved = replace(saved, topics=prefix(saved.topics, topics))
        if KEY in saved.extra:
            saved = Recipe.of(saved).changed({"topics": topics}).saved_in(saved)
    title = saved.title if title is None else title
    return TopicMap(title, saved.topics, saved.documents, saved.built_with, saved.extra, saved.seen)
