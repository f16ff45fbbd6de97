"""`conspectus evaluate maps`."""

from typing import Any

import click

from conspectus.cli import map_examples, mapping
from conspectus.cli import outputs as writing


@click.command("maps")
@map_examples.options
@mapping.model
@click.option("--folds", metavar="N", type=click.IntRange(2), help="Cross-validate: train and test N models.")
@click.option(
    "--topics", metavar="N", type=click.IntRange(1, 200), help="The topics that count.  [default: 1.5 a subject]"
)
@writing.option(writing.LINE_SUFFIXES)
def command(outputs: tuple[str, ...], **settings: Any) -> None:
    """Measure maps against the subjects that people gave the documents.

    Reads what `train maps` reads. For the learned selector and both baselines, it gives how well topics match the
    subjects, how well their names do, and the share of documents placed; for topic graphs, precision and match.

    Example:  conspectus evaluate maps reviews/ --folds 5
    """
    from conspectus.api.map_models import evaluate_maps

    writing.write_lines(evaluate_maps(**settings), outputs)
