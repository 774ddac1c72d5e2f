"""`solo test`."""

import click

from solo.adventure.load import load_adventure
from solo.adventure.problems import Unplayable, Unreadable
from solo.adventure.sources import find_adventure, walkthrough_folder
from solo.authoring.walkthroughs import walk_all
from solo.cli.failures import reported


@click.command()
@click.argument("adventure")
def test(adventure: str) -> None:
    """Play an adventure's walkthroughs, and show where any goes astray."""
    with reported(Unreadable, Unplayable):
        path = find_adventure(adventure)
        results = list(walk_all(load_adventure(path), path))
    for file, failure in results:
        click.echo(failure or f"{file}: ok")
    failed = sum(failure is not None for _, failure in results)
    advice = f"There are no walkthroughs in {walkthrough_folder(path)}. In play, type: record NAME"
    click.echo(f"{len(results) - failed} passed, {failed} failed." if results else advice)
    raise click.exceptions.Exit(1 if failed else 0)
