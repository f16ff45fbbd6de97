"""`conspectus map`: the main job."""

import click

from conspectus.cli import inputs as reading
from conspectus.cli import outputs as writing
from conspectus.cli.mapping import DEFAULT_OUTPUT, Mapping, map_options
from conspectus.export import MAP_FORMATS


@click.command("map")
@writing.option(tuple(MAP_FORMATS))
@map_options
@reading.options
def command(inputs: reading.Inputs, outputs: tuple[str, ...], mapping: Mapping) -> None:
    """Map documents into named topics.

    An INPUT is a file, a folder, an archive, or - for standard input. Without -o, the page goes to map.html. A map
    that was saved as .json is converted as it is; --topics then cuts it short, and any other option builds it anew.

    Example:  conspectus map results.ris -o map.html -o figure.svg
    """
    from conspectus.api import maps

    saved = inputs.saved_map() if mapping.settings.keys() <= {"topics", "title"} else None
    topic_map = maps.converted(saved, **mapping.settings) if saved else mapping.build(inputs.collection())
    mapping.deliver(topic_map, outputs or (DEFAULT_OUTPUT,))
