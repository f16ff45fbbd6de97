"""`conspectus topics`: a saved map's topics as a table."""

from typing import Any

import click

from conspectus.cli import answers


@click.command("topics")
@answers.options("topics")
def command(**given: Any) -> None:
    """List a saved map's topics, with their counts, shares, confidences and keyphrases.

    Example:  conspectus topics map.json -o topics.csv
    """
    answers.answer("topics", **given)
