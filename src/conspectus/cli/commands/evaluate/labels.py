"""`conspectus evaluate labels`."""

import click

from conspectus.cli import outputs as writing


@click.command("labels")
@click.argument("paths", metavar="INPUT...", nargs=-1, required=True)
@click.option("--model", metavar="FILE", help="A model from `conspectus train labels`.")
@click.option("--folds", metavar="N", type=click.IntRange(2), help="Cross-validate: train and test N models.")
@writing.option(writing.LINE_SUFFIXES)
def command(paths: tuple[str, ...], model: str | None, folds: int | None, outputs: tuple[str, ...]) -> None:
    """Measure the confidence of labels against your own ratings.

    `top` is the mean rating of each topic's surest label, between that of a `random` one and the `best`. `auc` says
    how well confidence tells labels rated 2 or more from the rest, and `error` how far it is from their share.

    Example:  conspectus evaluate labels rated.csv --folds 5
    """
    from conspectus.api.labels import evaluate_labels

    report = evaluate_labels(paths, model=model, folds=folds)
    writing.write_lines([{name: value and round(value, 3) for name, value in report.items()}], outputs)
