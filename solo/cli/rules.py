"""`solo rules`."""

from pathlib import Path

import click

from rules.installed import is_ruleset
from rules.spelling import plain
from solo.cli.options import house_rules_option
from solo.loading.load import load_ruleset
from solo.loading.sources import can_be_found
from solo.play.glossary import look_up
from solo.play.locations import extras_from, load_from
from solo.play.reply import passages
from solo.terminal.layout import Layout


@click.command()
@click.argument("ruleset")
@click.argument("topic", nargs=-1)
@house_rules_option
def rules(ruleset: str, topic: tuple[str, ...], house_rules: Path | None) -> None:
    """Look up a rule, with the numbers in force. With no TOPIC, list the topics.

    Name an adventure in place of RULESET to look up its own clocks and items too.
    """
    is_adventure = not is_ruleset(ruleset) and can_be_found(ruleset)
    adventure = (load_from if is_adventure else load_ruleset)(ruleset, extras_from(house_rules))
    words = look_up(adventure, plain(" ".join(topic)))
    click.echo("\n".join(Layout(styled=False).passages(passages(words))[1:]))
