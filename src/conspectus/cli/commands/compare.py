"""`conspectus compare`: what differs between groups."""

from typing import Any

import click

from conspectus.cli import answers


@click.command("compare")
@click.option("--by", "field", metavar="FIELD", required=True, help="The field whose values make the groups.")
@answers.period
@answers.day_first
@answers.options("compare")
def command(**given: Any) -> None:
    """Show which topics of a saved map differ between groups.

    The table gives each topic's share of the documents of each group, with its 95% interval. It and the figure mark
    what is beyond chance.

    Example:  conspectus compare map.json --by journal -o journals.csv -o journals.pdf
    """
    answers.answer("compare", **given)
