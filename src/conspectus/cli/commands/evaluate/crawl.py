"""`conspectus evaluate crawl`."""

from typing import Any

import click

from conspectus import crawler
from conspectus.cli import crawl_options as options
from conspectus.cli import outputs as writing


@click.command("crawl")
@options.episodes
@click.option(
    "--strategy",
    "strategies",
    type=options.strategy_names,
    multiple=True,
    default=crawler.STRATEGIES,
    help="Measure only this strategy; may repeat.",
)
@click.option("--model", metavar="FILE", help="A model from `conspectus train crawl`.")
@options.delay
@options.threshold
@writing.option(writing.LINE_SUFFIXES)
def command(outputs: tuple[str, ...], **settings: Any) -> None:
    """Compare the crawler's strategies on your own crawls.

    EPISODES is as for `conspectus train crawl`. Gives the cosine precision, recall and F1 of the pages kept, the share
    of them that are new, and where the wanted pages are known, how many were found.

    Example:  conspectus evaluate crawl episodes.jsonl --model portals.model
    """
    from conspectus.api.crawl_models import evaluate_crawl

    writing.write_lines(evaluate_crawl(**settings), outputs, options.cells)
