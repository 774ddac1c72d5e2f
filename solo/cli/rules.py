"""`solo rules`."""

from pathlib import Path

import click

from rules.prompts import Refused
from solo.adventure.load import load_ruleset
from solo.adventure.problems import Unplayable, Unreadable
from solo.cli.failures import reported
from solo.cli.options import extras_from, house_rules_option
from solo.terminal.layout import Layout


@click.command()
@click.argument("ruleset")
@click.argument("topic", nargs=-1)
@house_rules_option
def rules(ruleset: str, topic: tuple[str, ...], house_rules: Path | None) -> None:
    """Look up a rule, with the numbers in force. With no TOPIC, list the topics."""
    with reported(Unreadable, Unplayable, Refused):
        adventure = load_ruleset(ruleset, extras_from(house_rules))
        words = adventure.ruleset.explain(adventure.rulebook, " ".join(topic))
    click.echo("\n".join(Layout(styled=False).passage(words)[1:]))
