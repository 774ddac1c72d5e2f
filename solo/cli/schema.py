"""`solo schema`."""

import json

import click

from rules.installed import ruleset_names
from solo.authoring.schema import schema_for
from solo.loading.load import load_ruleset


@click.command()
@click.argument("ruleset", required=False)
def schema(ruleset: str | None) -> None:
    """Print a JSON Schema for adventures, for one ruleset or for any."""
    blanks = [load_ruleset(name) for name in ([ruleset] if ruleset else ruleset_names())]
    click.echo(json.dumps(schema_for({blank.header.rules: blank for blank in blanks}), indent=1))
