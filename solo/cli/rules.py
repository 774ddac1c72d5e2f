"""`solo rules`."""

from pathlib import Path

import click

from rules.spelling import plain
from solo.cli.options import house_rules_option
from solo.loading.load import load_ruleset
from solo.play.locations import extras_from
from solo.play.reply import passages
from solo.terminal.layout import Layout


@click.command()
@click.argument("ruleset")
@click.argument("topic", nargs=-1)
@house_rules_option
def rules(ruleset: str, topic: tuple[str, ...], house_rules: Path | None) -> None:
    """Look up a rule, with the numbers in force. With no TOPIC, list the topics."""
    adventure = load_ruleset(ruleset, extras_from(house_rules))
    words = adventure.ruleset.explain(adventure.rulebook, plain(" ".join(topic)))
    click.echo("\n".join(Layout(styled=False).passages(passages(words))[1:]))
