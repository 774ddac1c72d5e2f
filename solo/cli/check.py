"""`solo check`."""

import json

import click

from solo.authoring.review import review
from solo.loading.sources import find_adventure


@click.command()
@click.argument("adventure")
@click.option("--json", "as_json", is_flag=True, help="Print the problems as JSON.")
def check(adventure: str, as_json: bool) -> None:
    """Find the mistakes in an adventure, each with its file and line."""
    found = review(find_adventure(adventure))
    keys = ("file", "line", "severity", "code", "message")
    listing = [{key: getattr(problem, key) for key in keys} for problem in found.problems]
    click.echo(json.dumps(listing) if as_json else str(found))
    raise click.exceptions.Exit(0 if found.adventure else 1)
