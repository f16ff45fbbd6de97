"""`conspectus summarize`: a few of each document's own sentences."""

from typing import Any

import click

from conspectus.cli import inputs as reading
from conspectus.cli import outputs as writing


@click.command("summarize")
@reading.options
@click.option(
    "--sentences", metavar="N", type=click.IntRange(1), help="How many to give. By default the model decides."
)
@click.option(
    "--method",
    type=click.Choice(["ranker", "agent"], case_sensitive=False),
    help="Rank each sentence by itself, or let the agent see what it has chosen. By default, the model's better one.",
)
@click.option("--model", metavar="FILE", help="A model from `conspectus train summaries`, in place of the shipped one.")
@click.option(
    "--language", metavar="CODE", help="The documents' language, such as en or de. By default it is detected."
)
@writing.option(writing.LINE_SUFFIXES)
def command(inputs: reading.Inputs, outputs: tuple[str, ...], **settings: Any) -> None:
    """Summarise each document in its own sentences.

    Each input record gets one line, in order. A summary is whole sentences in their order, and never a heading,
    caption, reference or notice.

    Example:  conspectus summarize papers/ --sentences 3 -o summaries.csv
    """
    from conspectus.api import summaries

    writing.write_lines(list(summaries.summary_lines(inputs.records(), **settings)), outputs)
