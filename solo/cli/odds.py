"""`solo odds`."""

from contextlib import suppress
from pathlib import Path

import click
from attrs import evolve

from rules.installed import find_ruleset, is_ruleset, ruleset_names
from rules.prompts import Refused
from rules.spelling import plain
from solo.cli.options import hero_option, house_rules_option, html_option, json_option
from solo.cli.output import show
from solo.loading.load import load_adventure, load_ruleset
from solo.loading.sources import find_adventure
from solo.play.locations import extras_from
from solo.playtest.odds import asked, of_adventure, values_in
from solo.story.heroes import hero_id


def _rulesets_options() -> list[click.Option]:
    """Each ruleset says what it can be asked. Two may share an option."""
    helps: dict[str, list[str]] = {}
    flags = set()
    for name in ruleset_names():
        with suppress(Refused):  # a broken one is reported when it is asked for
            for key, question in find_ruleset(name).odds_options.items():
                helps.setdefault(key, []).append(f"{name}: {question.help}")
                flags |= {key} if question.is_flag else set()
    return [
        click.Option(
            [f"--{key.replace('_', '-')}"], is_flag=key in flags or None, help=" ".join(lines)
        )
        for key, lines in helps.items()
    ]


@click.command(params=[*_rulesets_options()])
@click.argument("source", metavar="RULESET-OR-ADVENTURE")
@click.option(
    "--show", "shown", metavar="OUTCOME", help="What a table shows, instead of any success."
)
@hero_option
@house_rules_option
@json_option
@html_option
def odds(
    source: str,
    shown: str | None,
    hero: str | None,
    house_rules: Path | None,
    as_json: bool,
    html: Path | None,
    **options: str | bool | None,
) -> None:
    """Exact odds for one check, or for every check of an adventure.

    Give an option a range or a list, such as 0..8 or 14,18,22, for a table.
    """
    given: dict[str, list[int | str]] = {
        key: values_in(plain(value)) if isinstance(value, str) else [True]
        for key, value in options.items()
        if value
    }
    extras, is_rules = extras_from(house_rules, hero), is_ruleset(source)
    if is_rules:
        adventure = load_ruleset(source, extras)
    else:
        adventure = load_adventure(find_adventure(source), extras)
    if strays := [
        key for key in given if not is_rules or key not in adventure.ruleset.odds_options
    ]:
        raise click.UsageError(f"--{strays[0].replace('_', '-')} does not apply to {source}.")
    try:
        if not is_rules and (chosen := hero_id(adventure, hero)) and chosen in adventure.heroes:
            adventure = evolve(adventure, heroes={chosen: adventure.heroes[chosen]})
        report, data = asked(adventure, given, shown) if is_rules else of_adventure(adventure)
    except Refused as error:
        raise click.UsageError(str(error)) from None
    show(report, data, as_json, html)
