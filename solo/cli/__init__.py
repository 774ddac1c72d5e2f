"""The `solo` command. A subcommand's module is imported only when it is run."""

from importlib import import_module

import click

from solo.cli.failures import reported

# Each is in the module of that name, with a _ after its name if Python has it already.
SUBCOMMANDS = (
    *("play", "table", "hero", "saves", "journal", "rules"),
    *("new", "import", "check", "map", "test", "script", "publish", "schema"),
    *("odds", "fight", "playtest", "stats"),
)
_SETTINGS = {"help_option_names": ["-h", "--help"]}


class _Solo(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with reported():  # --help and --version print from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with reported():
            return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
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
    if ctx.invoked_subcommand is None:
        from solo.cli.menu import menu

        menu()
