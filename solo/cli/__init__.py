"""The `solo` command. A subcommand's module is imported only when it is run."""

import atexit
import gc
import io
import sys
from importlib import import_module

import click

# Each is in the module of that name, with a _ after its name if Python has it already.
SUBCOMMANDS = (
    *("play", "table", "hero", "saves", "journal", "rules"),
    *("new", "check", "map", "test", "schema"),
    *("odds", "fight", "playtest", "stats"),
)
_SETTINGS = {"help_option_names": ["-h", "--help"]}


class _Solo(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        # Importing makes no garbage, and looking for some is a tenth of start-up.
        gc.set_threshold(100_000)
        module = vars(import_module(f"solo.cli.{cmd_name}"))
        command: click.Command = module.get(cmd_name) or module[f"{cmd_name}_"]
        return command


@click.group(cls=_Solo, invoke_without_command=True, context_settings=_SETTINGS)
@click.version_option(package_name="solo-fiction", prog_name="Solo")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Interactive fiction for one player, refereed by a tabletop rules engine.

    With no command, continue a game or pick an adventure.
    """
    atexit.register(gc.freeze)  # which spares a last search through memory for garbage
    encodings = ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8"))
    for stream, encoding in encodings:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace", newline=None)
    if ctx.invoked_subcommand is None:
        from solo.cli.menu import menu

        menu()
