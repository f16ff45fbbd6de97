"""The options that the three crawl commands share."""

import click

from conspectus import crawler
from conspectus.cli.outputs import Line

episodes = click.argument("paths", metavar="EPISODES...", nargs=-1, required=True)
delay = click.option(
    "--delay",
    metavar="SECONDS",
    type=click.FloatRange(0),
    default=crawler.DELAY,
    show_default=True,
    help="The pause between two requests to a site. Its robots.txt may ask for more.",
)
threshold = click.option(
    "--threshold",
    metavar="SCORE",
    type=click.FloatRange(0, 1),
    default=crawler.THRESHOLD,
    show_default=True,
    help="Keep the pages that score this or more; 0 keeps all.",
)
strategy_names = click.Choice(crawler.STRATEGIES, case_sensitive=False)


def cells(line: Line) -> Line:
    """Return a strategy's measures as a terminal shows them."""
    return {
        name.replace("_", " "): value if isinstance(value, str) else round(value, 3) for name, value in line.items()
    }
