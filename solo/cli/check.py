"""`solo check`."""

import json

import click

from rules.names import counted
from solo.adventure.load import load_adventure
from solo.adventure.problems import Problem, Unplayable, Unreadable
from solo.adventure.sources import find_adventure
from solo.cli.failures import reported


@click.command()
@click.argument("adventure")
@click.option("--json", "as_json", is_flag=True, help="Print the problems as JSON.")
def check(adventure: str, as_json: bool) -> None:
    """Find the mistakes in an adventure, each with its file and line."""
    problems: list[Problem] = []
    with reported(Unreadable):
        try:
            loaded = load_adventure(find_adventure(adventure))
            report = f"No problems in {counted(len(loaded.scenes), 'scene')}."
        except Unplayable as error:
            problems, report = error.problems, str(error)
    keys = ("file", "line", "severity", "code", "message")
    listing = [{key: getattr(problem, key) for key in keys} for problem in problems]
    click.echo(json.dumps(listing) if as_json else report)
    raise click.exceptions.Exit(1 if problems else 0)
