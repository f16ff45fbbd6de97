"""`conspectus map`: the main job."""

from typing import TYPE_CHECKING

import click

from conspectus.cli import findings, scheduler
from conspectus.cli import inputs as reading
from conspectus.cli.mapping import DEFAULT_OUTPUT, Mapping, map_options
from conspectus.export import MAP_FORMATS

if TYPE_CHECKING:
    from conspectus.api.maps import TopicMap


@click.command("map")
@findings.output_options(tuple(MAP_FORMATS))
@click.option("--update", metavar="MAP", help="Add the documents to this saved map, which keeps its topics.")
@map_options
@reading.options
@scheduler.option
def command(
    inputs: reading.Inputs, outputs: tuple[str, ...], format_: str | None, update: str | None, mapping: Mapping
) -> None:
    """Map documents into named topics.

    An INPUT is a file, a folder, an archive, or - for standard input. Without -o, the page goes to map.html. A map
    that was saved as .json is converted as it is; --topics then cuts it short, and any other option builds it anew.

    With --update, new documents are filed and marked, and new topics proposed. Without -o, MAP itself is rewritten.

    Example:  conspectus map results.ris -o map.html -o figure.svg
    """
    if update and not outputs and (mapping.no_text or not update.lower().endswith(".json")):
        raise click.UsageError(f"{update} cannot be rewritten in this form. Name the result with -o.")
    findings.deliver(_map(inputs, update, mapping), mapping, outputs or (update or DEFAULT_OUTPUT,), format_)


def _map(inputs: reading.Inputs, update: str | None, mapping: Mapping) -> "TopicMap":
    from conspectus.api import maps

    saved = maps.load_map(update) if update else inputs.saved_map()
    if saved is None:
        return mapping.build(inputs.collection())
    if not update and mapping.settings.keys() <= {"topics", "title"}:
        return maps.converted(saved, **mapping.settings)
    from conspectus.api import updating

    if update:
        titled = maps.converted(saved, title=mapping.settings.get("title"))
        return updating.update_map(titled, inputs.collection(), mapping.build)
    return updating.rebuild_map(saved, mapping.build)
