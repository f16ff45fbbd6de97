"""`conspectus search`: map what an open catalogue finds."""

import click

from conspectus import sources
from conspectus.cli import findings, terminal
from conspectus.cli.mapping import Mapping, map_options


@click.command("search")
@click.argument("words", metavar="QUERY", nargs=-1, required=True)
@click.option(
    "--source",
    type=click.Choice(list(sources.SOURCES), case_sensitive=False),
    default=sources.DEFAULT_SOURCE,
    show_default=True,
    help="The catalogue to search.",
)
@click.option(
    "--limit",
    metavar="N",
    type=click.IntRange(1),
    default=sources.DEFAULT_LIMIT,
    show_default=True,
    help="The most hits.",
)
@click.option("--raw", is_flag=True, help="Send the query as it is, in the source's own syntax.")
@click.option("--refresh", is_flag=True, help="Ask again, although the replies are in the cache.")
@findings.output_options(findings.SUFFIXES)
@map_options
def command(
    words: tuple[str, ...],
    source: str,
    limit: int,
    raw: bool,
    refresh: bool,
    outputs: tuple[str, ...],
    format_: str | None,
    mapping: Mapping,
) -> None:
    """Search an open catalogue, and map or save the hits.

    QUERY is words and "quoted phrases". An output in .jsonl, .csv, .ris or .bib gets the documents, and any other
    their map. Keys come from OPENALEX_API_KEY, NCBI_API_KEY and SEMANTIC_SCHOLAR_API_KEY; none is required.

    Example:  conspectus search "spectral clustering" -o map.html
    """
    from conspectus.api.searching import search

    collection = search(" ".join(words), source=source, limit=limit, raw=raw, refresh=refresh)
    findings.write(collection, mapping, outputs, format_)
    terminal.note(str(collection.report))
