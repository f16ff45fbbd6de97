"""`conspectus summarize`: a few of each document's own sentences."""

from typing import Any

import click

from conspectus.cli import inputs as reading
from conspectus.cli import outputs as writing
from conspectus.cli import scheduler
from conspectus.cli import summary_options as options
from conspectus.cli.keyphrase_options import language


@click.command("summarize")
@reading.options
@options.sentences
@click.option(
    "--method",
    type=click.Choice(["ranker", "agent"], case_sensitive=False),
    help="Rank each sentence by itself, or let the agent see what it has chosen. By default, the model's better one.",
)
@options.model
@language
@writing.option(writing.LINE_SUFFIXES)
@scheduler.option
def command(inputs: reading.Inputs, outputs: tuple[str, ...], **settings: Any) -> None:
    """Summarise each document in its own sentences.

    Each input record gets one line, in order. A summary is whole sentences in their order, and never a heading,
    caption, reference or notice.

    Example:  conspectus summarize papers/ --sentences 3 -o summaries.csv
    """
    from conspectus.api import summaries

    writing.write_lines(summaries.summary_lines(inputs.stream(), **settings), outputs)
