"""`conspectus evaluate keyphrases`."""

from typing import Any

import click

from conspectus.cli import inputs as reading
from conspectus.cli import keyphrase_options as options
from conspectus.cli import outputs as writing


@click.command("keyphrases")
@options.model
@click.option("--folds", metavar="N", type=click.IntRange(2), help="Cross-validate: train and test N models.")
@click.option("--importances", is_flag=True, help="Give the features' importances in place of the measures.")
@options.field
@options.top
@options.max_words
@options.vocabulary
@options.only_vocabulary
@options.language
@reading.options
@writing.option(writing.LINE_SUFFIXES)
def command(inputs: reading.Inputs, outputs: tuple[str, ...], importances: bool, **settings: Any) -> None:
    """Measure keyphrases against those that the documents have.

    Gives precision, recall and F1 for the model and for simple baselines. The model is the shipped one, that of
    --model, or with --folds one trained on the other folds of these documents.

    Example:  conspectus evaluate keyphrases indexed.jsonl --folds 5
    """
    from conspectus.api.keyphrases import evaluate_keyphrases

    report = evaluate_keyphrases(inputs.collection(), **settings)
    features = [{"feature": name, "importance": share} for name, share in report["importances"].items()]
    writing.write_lines(features if importances else report["methods"], outputs)
