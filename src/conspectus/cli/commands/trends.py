"""`conspectus trends`: what rises, falls or peaks."""

from typing import Any

import click

from conspectus.cli import answers


@click.command("trends")
@click.option("--by", "field", metavar="FIELD", help="The field of dates. By default the documents' own date or year.")
@answers.period
@answers.day_first
@answers.options("trends")
def command(**given: Any) -> None:
    """Show which topics of a saved map rise, fall or peak.

    The table and the figure give each topic's share of the documents of each period, with its 95% interval, and mark
    what is beyond chance.

    Example:  conspectus trends map.json --by created --period month -o trends.csv -o trends.pdf
    """
    answers.answer("trends", **given)
