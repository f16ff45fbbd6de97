"""`conspectus train crawl`."""

import click

from conspectus.cli import crawl_options as options
from conspectus.cli import outputs as writing
from conspectus.cli import terminal


@click.command("crawl")
@options.episodes
@click.option("-o", "--output", metavar="FILE", required=True, help="Where to write the model.")
@options.delay
def command(paths: tuple[str, ...], output: str, delay: float) -> None:
    """Train the crawler on crawls like those that you make.

    EPISODES has a crawl on each line: {"like": ["good/"], "from": ["https://example.org/"], "budget": 200}. If you
    know the good pages, add patterns: "wanted": ["https://example.org/bees/*"]. Each is crawled five times, and no
    page is fetched twice for it. The measures at the end are on these same episodes.

    Example:  conspectus train crawl episodes.jsonl -o portals.model
    """
    from conspectus.api.crawl_models import train_crawl

    writing.write_lines(train_crawl(paths, output, delay=delay), (), options.cells)
    terminal.note(f"Wrote {output}.")
