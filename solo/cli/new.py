"""`solo new`."""

import shlex
from contextlib import suppress
from pathlib import Path

import click

from rules.installed import DEFAULT
from solo.adventure.problems import Unreadable
from solo.authoring.starter import starter_files
from solo.cli.failures import fail, reported


@click.command()
@click.argument("name", type=click.Path(path_type=Path))
@click.option(
    "--rules", default=DEFAULT, show_default=True, metavar="RULESET", help="The game that it uses."
)
def new(name: Path, rules: str) -> None:
    """Make a small adventure to start from, in a new folder."""
    with reported(Unreadable):
        files = starter_files(name.resolve().name, rules)
    begun: list[Path] = []
    try:
        if name.exists() and (not name.is_dir() or any(name.iterdir())):
            fail(f"{name} exists already. Choose another name.")
        for path, text in files.items():
            begun.append(name / path)
            (name / path).parent.mkdir(parents=True, exist_ok=True)
            (name / path).write_text(text, encoding="utf-8")
    except OSError as error:
        for file in begun:
            with suppress(OSError):
                file.unlink(missing_ok=True)
                if file.parent != name:
                    file.parent.rmdir()
        fail(f"{name} was not made: {error.strerror}.")
    click.echo(f"Edit {name / 'adventure.toml'}, and try it with:")
    click.echo(f"  solo play {shlex.quote(str(name))} --watch")
