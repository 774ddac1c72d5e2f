"""`solo test`."""

import click

from solo.authoring.walkthroughs import walk_all
from solo.loading.files import WALKTHROUGHS
from solo.loading.load import load_adventure
from solo.loading.sources import find_adventure, folder_of
from solo.script.prose import harmless


@click.command()
@click.argument("adventure")
def test(adventure: str) -> None:
    """Play an adventure's walkthroughs, and show where any goes astray."""
    path = find_adventure(adventure)
    results = list(walk_all(load_adventure(path), path))
    for file, failure in results:
        click.echo(harmless(failure or f"{file}: ok"))
    failed = sum(failure is not None for _, failure in results)
    folder = folder_of(path) / WALKTHROUGHS
    advice = f"There are no walkthroughs in {folder}. In play, type: record NAME"
    click.echo(f"{len(results) - failed} passed, {failed} failed." if results else advice)
    raise click.exceptions.Exit(1 if failed else 0)
