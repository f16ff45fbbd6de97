"""`conspectus knowledge info`: describe a pack."""

import json
import sys

import click

from conspectus.cli import packs, terminal


@click.command("info")
@click.argument("pack")
def command(pack: str) -> None:
    """Say what a pack holds and what it was built from; into a pipe, as JSON.

    Example:  conspectus knowledge info enwiki.pack
    """
    from conspectus.api.knowledge import describe_pack

    facts = describe_pack(pack)
    terminal.show(packs.listing(facts) if sys.stdout.isatty() else json.dumps(facts))
