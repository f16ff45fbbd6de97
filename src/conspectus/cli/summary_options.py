"""The options that the three summary commands share."""

import click

sentences = click.option(
    "--sentences", metavar="N", type=click.IntRange(1), help="How many to give. By default the model decides."
)
model = click.option(
    "--model", metavar="FILE", help="A model from `conspectus train summaries`, in place of the shipped one."
)
field = click.option(
    "--field", metavar="NAME", help="The field that holds the right summaries.  [default: summary or summaries]"
)
