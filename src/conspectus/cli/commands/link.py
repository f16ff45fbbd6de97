"""`conspectus link`: tie the phrases of documents to concepts."""

import click

from conspectus.cli import inputs as reading
from conspectus.cli import outputs as writing
from conspectus.cli import scheduler


@click.command("link")
@reading.options
@click.option(
    "--knowledge",
    required=True,
    metavar="PACK|wikipedia",
    help="A pack; or wikipedia, wikipedia:de or an API's address, which is sent phrases of the documents.",
)
@click.option(
    "--threshold", type=click.FloatRange(0, 1), help="The least score of a link; higher gives fewer and surer ones."
)
@click.option("--language", metavar="CODE", help="The documents' language, if it is not to be detected.")
@writing.option(writing.LINE_SUFFIXES)
@scheduler.option
def command(
    inputs: reading.Inputs, knowledge: str, threshold: float | None, language: str | None, outputs: tuple[str, ...]
) -> None:
    """Link the phrases in each document's text to Wikipedia's articles or a thesaurus's concepts.

    Give documents on one subject together: they help each other to tell what a word means.

    Example:  conspectus link results.ris --knowledge enwiki.pack -o links.jsonl
    """
    from conspectus.api.linking import link_lines

    if knowledge.lower() == "builtin":
        raise click.BadParameter(
            "builtin has no concepts to link to. Give a pack, or wikipedia.", param_hint="--knowledge"
        )
    lines = link_lines(inputs.stream(), knowledge, threshold=threshold, language=language)
    writing.write_lines(lines, outputs, _cells)


def _cells(line: writing.Line) -> writing.Line:
    return {"id": line["id"], "links": list(dict.fromkeys(link["title"] for link in line["links"]))}
