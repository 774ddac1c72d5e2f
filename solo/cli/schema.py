"""`solo schema`."""

import json
from contextlib import suppress

import click

from rules.installed import ruleset_names
from rules.prompts import Refused
from solo.authoring.schema import schema_for
from solo.loading.load import load_ruleset


@click.command()
@click.argument("ruleset", required=False)
def schema(ruleset: str | None) -> None:
    """Print a JSON Schema for adventures, for one ruleset or for any."""
    blanks = [load_ruleset(ruleset)] if ruleset else []
    for name in () if ruleset else ruleset_names():
        with suppress(Refused):  # a broken one is reported when it is asked for
            blanks.append(load_ruleset(name))
    click.echo(json.dumps(schema_for({blank.header.rules: blank for blank in blanks}), indent=1))
