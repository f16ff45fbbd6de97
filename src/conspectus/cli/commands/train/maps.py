"""`conspectus train maps`."""

from typing import Any

import click

from conspectus.cli import map_examples, terminal


@click.command("maps")
@map_examples.options
@click.option("-o", "--output", metavar="FILE", required=True, help="Where to write the model.")
def command(**settings: Any) -> None:
    """Train a selector on collections that people sorted into subjects.

    Each file is one collection, whose documents have a field of subjects; a folder stands for its files. A file may
    also be a topic graph with the topics that a person picked. Use the result with `conspectus map --model`.

    Example:  conspectus train maps reviews/ -o ours.model
    """
    from conspectus.api.map_models import train_maps

    count = train_maps(**settings)
    terminal.note(f"Wrote {settings['output']}, trained on {count} collection{'s' * (count > 1)}.")
