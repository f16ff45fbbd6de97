"""`conspectus train labels`."""

import click

from conspectus.cli import terminal


@click.command("labels")
@click.argument("paths", metavar="INPUT...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="FILE", required=True, help="Where to write the model.")
def command(paths: tuple[str, ...], output: str) -> None:
    """Recalibrate the confidence of labels on your own ratings.

    Add a `rating` from 0 to 3 to the labels that `conspectus label` wrote, as CSV or JSON Lines. It takes 20 ratings,
    and does well from a few hundred.

    Example:  conspectus train labels rated.csv -o ours.model
    """
    from conspectus.api.labels import train_labels

    terminal.note(f"Learned from {train_labels(paths, output):,} rated labels. Wrote {output}.")
