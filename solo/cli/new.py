"""`solo new`."""

import os
from contextlib import suppress
from pathlib import Path

import click

from rules.installed import DEFAULT
from solo.authoring.starter import starter_files
from solo.cli.failures import fail
from solo.cli.output import to_paste
from solo.loading.files import write_in
from solo.script.prose import harmless


@click.command()
@click.argument("name", type=click.Path(path_type=Path))
@click.option(
    "--rules", default=DEFAULT, show_default=True, metavar="RULESET", help="The game that it uses."
)
def new(name: Path, rules: str) -> None:
    """Make a small adventure to start from, in a new folder."""
    files = starter_files(Path(os.path.realpath(name)).name, rules)
    if name.exists() and (not name.is_dir() or any(name.iterdir())):
        fail(f"{name} exists already. Choose another name.")
    try:
        for path, text in files.items():
            write_in(name, path, text)
    except BaseException:
        for path in files:  # so that the folder is free for another try
            with suppress(OSError):
                (name / path).unlink(missing_ok=True)
                if (name / path).parent != name:
                    (name / path).parent.rmdir()
        raise
    click.echo(harmless(f"Edit {name / 'adventure.toml'}, and try it with:"))
    click.echo(harmless(f"  {to_paste('solo', 'play', name, '--watch')}"))
