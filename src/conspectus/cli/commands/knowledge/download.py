"""`conspectus knowledge download`: fetch a wiki's dump and make a pack of it."""

import sys

import click

from conspectus.cli import packs, terminal


@click.command("download")
@click.argument("wiki")
@click.option("-o", "--output", metavar="PACK", help="The pack to write; by default WIKI.pack.")
@click.option("--mirror", metavar="URL", help="A mirror to use in place of dumps.wikimedia.org.")
@click.option("--dry-run", is_flag=True, help="Only say what it would cost.")
@click.option("--keep", is_flag=True, help="Keep the dump, in the folder PACK.download.")
@click.option("-y", "--yes", is_flag=True, help="Start without asking.")
def command(wiki: str, output: str | None, mirror: str | None, dry_run: bool, keep: bool, yes: bool) -> None:
    """Download a Wikipedia's newest dump, verify it, and build a pack.

    WIKI is a name such as simplewiki, enwiki or dewiki. The cost in disk and time is shown first.
    If it is stopped, run it again: it goes on.

    Example:  conspectus knowledge download simplewiki
    """
    from conspectus.api.knowledge import describe_pack, download_pack, plan_download

    release, cost = plan_download(wiki, mirror)
    terminal.note(
        f"{release.wiki} of {release.day} is {packs.size(cost.download)} to download, which takes about "
        f"{packs.duration(cost.download_seconds)}. The build takes about {packs.duration(cost.cpu_seconds)} "
        f"of CPU time, shared among the cores, and {packs.size(cost.disk)} of disk. "
        f"The pack will be about {packs.size(cost.pack)}."
    )
    if dry_run:
        return
    if not yes and sys.stdin.isatty():
        click.confirm("Go on?", abort=True, err=True)
    output = output or f"{release.wiki}.pack"
    download_pack(release, output, keep=keep)
    terminal.note(packs.written(output, describe_pack(output)))
