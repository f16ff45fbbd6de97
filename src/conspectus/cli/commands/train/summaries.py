"""`conspectus train summaries`."""

from typing import Any

import click

from conspectus.cli import inputs as reading
from conspectus.cli import summary_options as options
from conspectus.cli import terminal
from conspectus.cli.keyphrase_options import language


@click.command("summaries")
@reading.options
@click.option("-o", "--output", metavar="FILE", required=True, help="Where to write the model.")
@options.field
@language
def command(inputs: reading.Inputs, output: str, **settings: Any) -> None:
    """Train a summary model on documents that have their summaries.

    The model learns which sentences come closest to your summaries, and how many to take. It needs 20 documents, and
    does well from a few hundred.

    Example:  conspectus train summaries described.jsonl -o catalogue.model
    """
    from conspectus.api.summaries import train_summaries

    for method, shares in train_summaries(inputs.records(), output, **settings).items():
        leading = ", ".join(f"{name} {share:.0%}" for name, share in list(shares.items())[:5])
        terminal.note(f"The {method}'s most important features: {leading}.")
    terminal.note(f"Wrote {output}.")
