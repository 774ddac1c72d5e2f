"""Warning of a mistyped name in house rules that a player brought, which adds an entry."""

import click

from solo.adventure.model import Adventure
from solo.authoring.own_rules import likely_slips
from solo.script.prose import harmless


def warn_of_slips(*adventures: Adventure) -> None:
    for slip in dict.fromkeys(slip for each in adventures for slip in likely_slips(each)):
        click.echo(harmless(slip), err=True)
