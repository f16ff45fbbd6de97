"""`conspectus memberships`: a row for each document in each topic."""

from typing import Any

import click

from conspectus.cli import answers


@click.command("memberships")
@answers.options("memberships")
def command(**given: Any) -> None:
    """List each document of a saved map in each of its topics, with the score and the reason.

    Example:  conspectus memberships map.json -o memberships.csv
    """
    answers.answer("memberships", **given)
