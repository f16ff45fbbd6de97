"""`conspectus crawl`: find more pages like some good ones, and make a directory of them."""

from dataclasses import replace
from typing import Any

import click

from conspectus import crawler
from conspectus.cli import crawl_options as options
from conspectus.cli import findings, terminal
from conspectus.cli.mapping import Mapping, map_options
from conspectus.errors import InputError

LISTS = ("--like", "--from")


class Command(click.Command):
    """Lets --like and --from take several values in a row, as a shell's `*.html` gives them."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelled, option = list[str](), ""
        for argument in args:
            if argument.startswith("-") and argument != "-":
                option = argument.partition("=")[0]
            elif option in LISTS and spelled[-1] != option:
                spelled.append(option)
            spelled.append(argument)
        return super().parse_args(ctx, spelled)


@click.command("crawl", cls=Command)
@click.option(
    "--like",
    metavar="FILE_OR_URL...",
    multiple=True,
    required=True,
    help="Good pages: saved ones, folders of them, their addresses, or a file of bookmarks.",
)
@click.option(
    "--from", "start", metavar="URL...", multiple=True, help="Where to start. By default, the examples' front pages."
)
@click.option(
    "--budget",
    metavar="N",
    type=click.IntRange(1, crawler.LARGEST_BUDGET),
    default=crawler.BUDGET,
    show_default=True,
    help="The most requests to make.",
)
@click.option(
    "--strategy", type=options.strategy_names, default="learned", help="The learner, or one of three baselines."
)
@options.delay
@options.threshold
@click.option("--any-site", is_flag=True, help="Follow links to other sites too.")
@click.option("--crawl-model", metavar="FILE", help="A model from `conspectus train crawl`.")
@click.option("--resume", is_flag=True, help="Go on from the same crawl although it finished, as with a larger budget.")
@click.option("--refresh", is_flag=True, help="Start afresh although the same crawl was interrupted.")
@findings.output_options(findings.SUFFIXES)
@map_options
def command(
    outputs: tuple[str, ...], format_: str | None, mapping: Mapping, crawl_model: str | None, **settings: Any
) -> None:
    """Crawl for pages like some examples, and map or save them.

    An output in .jsonl, .csv, .ris or .bib gets the pages, and any other their map. After Ctrl-C or a kill, the same
    command goes on where it stopped.

    Example:  conspectus crawl --like good-pages/ --from https://example.org --budget 500 -o directory.html
    """
    from conspectus.api.crawling import crawling

    directory = replace(mapping, settings={**mapping.settings, "is_directory": True})
    try:
        with crawling(model=crawl_model, **settings) as harvest:
            if harvest.documents:
                findings.write(harvest.documents, directory, outputs, format_)
    except KeyboardInterrupt:
        raise InputError("Interrupted. The same command goes on from here.") from None
    if not harvest.documents:
        raise InputError(f"No page was kept. {harvest}")
    terminal.note(str(harvest))
