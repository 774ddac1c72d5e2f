"""`solo new`."""

import os
from pathlib import Path

import click

from rules.installed import DEFAULT
from solo.authoring.starter import starter_files
from solo.cli.output import to_paste
from solo.loading.files import all_or_none, refuse_if_taken, write_in
from solo.script.prose import harmless


@click.command()
@click.argument("name", type=click.Path(path_type=Path))
@click.option(
    "--rules", default=DEFAULT, show_default=True, metavar="RULESET", help="The game that it uses."
)
def new(name: Path, rules: str) -> None:
    """Make a small adventure to start from, in a new folder."""
    files = starter_files(Path(os.path.realpath(name)).name, rules)
    refuse_if_taken(name, "Choose another name.")
    with all_or_none(name, files):
        for path, text in files.items():
            write_in(name, path, text)
    click.echo(harmless(f"Edit {name / 'adventure.toml'}, and try it with:"))
    click.echo(harmless(f"  {to_paste('solo', 'play', name, '--watch')}"))
