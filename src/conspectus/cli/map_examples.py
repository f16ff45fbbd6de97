"""What `train maps` and `evaluate maps` both read."""

from collections.abc import Callable

import click

from conspectus.cli import mapping

PARAMETERS = [
    click.argument("paths", metavar="INPUT...", nargs=-1, required=True),
    click.option("--field", metavar="NAME", default="subjects", show_default=True, help="The field of the subjects."),
    mapping.encoder,
    mapping.knowledge,
    mapping.language,
]


def options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the labelled collections' paths, and how to read them."""
    for parameter in reversed(PARAMETERS):
        command = parameter(command)
    return command
