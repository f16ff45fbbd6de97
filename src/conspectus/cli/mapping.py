"""The options and the ending that every command with a map shares."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from conspectus.cli import terminal
from conspectus.maps.selectors import SELECTORS

if TYPE_CHECKING:
    from conspectus.api.maps import TopicMap
    from conspectus.documents import Collection

DEFAULT_OUTPUT = "map.html"

language = click.option(
    "--language", metavar="CODE", help="The documents' language, such as en or de. By default it is detected."
)
ignore = click.option("--ignore", metavar="FILE", help="Terms that may name nothing, one on each line.")
synonyms = click.option(
    "--synonyms", metavar="FILE", help="Terms that mean the same: a group on each line, the preferred name first."
)
knowledge = click.option(
    "--knowledge",
    metavar="SOURCE",
    help="Where concepts come from: builtin (the default), a pack's file, or wikipedia, which is sent phrases.",
)
selector = click.option(
    "--selector",
    type=click.Choice(list(SELECTORS), case_sensitive=False),
    help="What picks the topics: the learned ranker (the default), or one of two baselines.",
)
model = click.option("--model", metavar="FILE", help="A selector from `conspectus train maps`.")

BUILDING = {
    "topics": click.option(
        "--topics", metavar="N", type=click.IntRange(1, 200), help="The most topics.  [default: 30, or 60 if large]"
    ),
    "title": click.option(
        "--title", metavar="TEXT", help="The map's title. By default the input's name, or the query."
    ),
    "knowledge": knowledge,
    "only_knowledge": click.option(
        "--only-knowledge", is_flag=True, default=None, help="Make every topic a concept of that knowledge."
    ),
    "selector": selector,
    "model": model,
    "language": language,
    "ignore": ignore,
    "synonyms": synonyms,
}
no_text = click.option("--no-text", is_flag=True, help="Leave the documents' texts out, for a map to be published.")


@dataclass(frozen=True)
class Mapping:
    """What the user asked of a map. `settings` holds the arguments of `build_map` that were given."""

    settings: dict[str, Any]
    no_text: bool

    def build(self, collection: "Collection") -> "TopicMap":
        """Return the collection's map."""
        from conspectus.api.maps import build_map

        return build_map(collection, **self.settings)

    def deliver(self, topic_map: "TopicMap", paths: Sequence[str]) -> None:
        """Save the map at each path, and print its outline."""
        for path in paths:
            topic_map.save(path, text=not self.no_text)
        terminal.show(str(topic_map))
        if paths:
            terminal.note(f"Wrote {', '.join(paths)}")


def map_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of a map as its argument `mapping`."""

    @functools.wraps(command)
    def with_mapping(no_text: bool, **arguments: Any) -> None:
        given = {name: value for name in BUILDING if (value := arguments.pop(name)) is not None}
        command(mapping=Mapping(given, no_text), **arguments)

    for option in reversed([*BUILDING.values(), no_text]):
        with_mapping = option(with_mapping)
    return with_mapping
