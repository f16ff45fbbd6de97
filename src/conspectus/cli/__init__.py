"""The command line: it translates arguments into jobs of `conspectus.api`, and results into text."""

import atexit
import errno
import gc
import importlib
import pkgutil
from typing import Any

import click

from conspectus.cli import plans, terminal
from conspectus.errors import ConspectusError
from conspectus.version import __version__

OBJECTS_BETWEEN_COLLECTIONS = 200_000  # Python's 700 has the collector search the imports again and again.


class Commands(click.Group):
    """The modules of a package as commands, and its packages as groups.

    Each module defines `command`, and `plan` if it writes files that its parameters do not name.
    """

    def __init__(self, *arguments: Any, package: str, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.package = importlib.import_module(package)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(self.package.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{self.package.__name__}.{cmd_name}")
        if hasattr(module, "__path__"):
            return Commands(cmd_name, package=module.__name__, help=module.__doc__)
        return plans.guarded(module.command, getattr(module, "plan", plans.usual))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ConspectusError as error:
            raise click.ClickException(terminal.printable(str(error))) from error
        except OSError as error:
            if error.errno == errno.EPIPE or not error.strerror:
                raise
            terminal.discard_output()
            where = f"Cannot use {error.filename}" if error.filename else "Cannot write the result"
            raise click.ClickException(terminal.printable(f"{where}: {error.strerror}.")) from error


@click.group(
    "conspectus",
    cls=Commands,
    package="conspectus.cli.commands",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="conspectus")
@click.pass_context
def main(context: click.Context) -> None:
    """Turn a pile of documents into a map of well-named topics.

    Start with:  conspectus map results.ris -o map.html
    """
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # The system takes memory back faster than a last collection does.
    context.with_resource(terminal.messages())
