"""`conspectus knowledge build`: make a pack from files."""

import click

from conspectus.cli import packs, scheduler, terminal


@click.command("build")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="PACK", required=True, help="The pack to write.")
@click.option("--language", metavar="CODE", help="Which of a thesaurus's languages to take, or the language of a wiki.")
@click.option("--name", help="The name under which maps credit it, if not the one in the files.")
@scheduler.option
def command(paths: tuple[str, ...], output: str, language: str | None, name: str | None) -> None:
    """Build a pack from a wiki's dump or a SKOS thesaurus.

    A dump is one or more XML exports and, if you have them, the SQL tables categorylinks, linktarget and page_props.
    A thesaurus is Turtle, N-Triples or RDF/XML. Any may be compressed. If a build is stopped, run it again: it goes on.

    Example:  conspectus knowledge build simplewiki-latest-pages-articles.xml.bz2 -o simplewiki.pack
    """
    from conspectus.api.knowledge import build_pack, describe_pack

    build_pack(paths, output, language=language, name=name)
    terminal.note(packs.written(output, describe_pack(output)))
