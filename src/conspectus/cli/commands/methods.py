"""`conspectus methods`: a paragraph for a paper."""

import click

from conspectus import files
from conspectus.cli import answers, terminal
from conspectus.cli import outputs as writing


@click.command("methods")
@answers.saved_map
@writing.option([".txt"])
@answers.topics
@click.option(
    "--resamples",
    metavar="N",
    type=click.IntRange(0, 100),
    default=0,
    help="Add how stable each topic is in N maps of random samples. Each takes about as long as a map.",
)
def command(saved: str, outputs: tuple[str, ...], topics: int | None, resamples: int) -> None:
    """Say how a saved map was made, in a paragraph for a paper.

    Example:  conspectus methods map.json --resamples 10 -o methods.txt
    """
    text = answers.loaded(saved, topics).methods(resamples=resamples)
    for path in outputs:
        files.write(path, f"{text}\n".encode(errors="replace"))
    terminal.show(text)
