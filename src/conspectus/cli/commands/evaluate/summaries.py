"""`conspectus evaluate summaries`."""

from typing import Any

import click

from conspectus.cli import inputs as reading
from conspectus.cli import outputs as writing
from conspectus.cli import summary_options as options
from conspectus.cli.keyphrase_options import language

SHOWN = {"f1_1": "F1-1", "precision_1": "precision", "recall_1": "recall", "f1_2": "F1-2", "sentences": "sentences"}


@click.command("summaries")
@reading.options
@options.model
@options.sentences
@click.option("--folds", metavar="N", type=click.IntRange(2), help="Cross-validate: train and test N models.")
@click.option("--importances", is_flag=True, help="Give the features' importances in place of the measures.")
@options.field
@language
@writing.option(writing.LINE_SUFFIXES)
def command(inputs: reading.Inputs, outputs: tuple[str, ...], importances: bool, **settings: Any) -> None:
    """Measure summaries against those that the documents have.

    Gives ROUGE for both methods, for simple baselines and for upper bounds; a file or a pipe gets more measures than
    the terminal. The model is the shipped one, that of --model, or with --folds one trained on the other folds.

    Example:  conspectus evaluate summaries described.jsonl --folds 5
    """
    from conspectus.api.summaries import evaluate_summaries

    report = evaluate_summaries(inputs.records(), **settings)
    if not importances:
        writing.write_lines(report["methods"], outputs, _cells)
        return
    lines = (
        {"method": method, "feature": name, "importance": round(share, 4)}
        for method, shares in report["importances"].items()
        for name, share in shares.items()
    )
    writing.write_lines(lines, outputs)


def _cells(line: writing.Line) -> writing.Line:
    return {"method": line["method"]} | {label: f"{line[name]:.3f}" for name, label in SHOWN.items()}
