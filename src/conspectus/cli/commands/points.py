"""`conspectus points`: a figure of every document."""

from typing import Any

import click

from conspectus.cli import answers


@click.command("points")
@answers.options("points")
def command(outputs: tuple[str, ...], **given: Any) -> None:
    """Draw a saved map's documents as points, coloured by topic.

    Example:  conspectus points map.json -o points.png
    """
    if not outputs:
        raise click.UsageError("Name the figure with -o, such as -o points.png.")
    answers.answer("points", outputs=outputs, **given)
