"""`solo odds`."""

import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import click
from attrs import evolve

from rules.installed import find_ruleset, is_ruleset, ruleset_names
from rules.prompts import Refused
from rules.spelling import plain
from solo.adventure.model import Adventure, Extras
from solo.cli.options import (
    hero_option,
    house_rules_option,
    html_option,
    json_option,
    single_option,
    versus_option,
)
from solo.cli.output import warn_of_slips, write_out
from solo.cli.reports import show
from solo.loading.load import load_adventure, load_ruleset, with_extras
from solo.loading.sources import find_adventure, read_source
from solo.play.locations import extras_from
from solo.playtest.odds import against, asked, of_adventure, values_in
from solo.playtest.odds_spreads import of_dice
from solo.playtest.odds_tables import Figures, narrowed
from solo.playtest.report import Report
from solo.script.notation import DiceSpec
from solo.script.prose import harmless
from solo.script.scope import Flaws
from solo.story.heroes import hero_id

_FIGURES_WIDTH = 44  # of the five columns beside a check's words
# Loose, so that a slip in some dice is told as that, and not as a missing adventure.
_LIKE_DICE = re.compile(r"[\d\s(*x×+-]*d\s*(?:[\d%]|f(?![a-z]{3}))[^./\\]*|\d+d", re.IGNORECASE)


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
@click.argument("source", metavar="DICE-RULESET-OR-ADVENTURE")
@click.option(
    "--show", "shown", metavar="OUTCOME", help="What a table shows, instead of any success."
)
@single_option("--foe", metavar="ID", help="The odds of one blow each way, between hero and foe.")
@click.option("--range", "band", help="The range for --foe; by default, the closest.")
@hero_option
@house_rules_option
@versus_option
@json_option
@html_option
def odds(
    source: str,
    shown: str | None,
    foe: str | None,
    band: str | None,
    hero: str | None,
    house_rules: Path | None,
    versus: Path | None,
    as_json: bool,
    html: Path | None,
    **options: str | bool | None,
) -> None:
    """Exact odds for dice such as 4d6kh3, for a check or a blow, or for an adventure's checks.

    Give an option a range or a list, such as 0..8 or 14,18,22, for a table.
    """
    given: dict[str, list[int | str]] = {
        key: values_in(plain(value)) if isinstance(value, str) else [True]
        for key, value in options.items()
        if value
    }
    is_rules = is_ruleset(source)

    def figures_for(adventure: Adventure) -> Figures:
        if is_rules and not foe:
            _refuse(source, {key: key not in adventure.ruleset.odds_options for key in given})
            return asked(adventure, given, shown)
        _refuse("--foe" if foe else source, given)
        if (chosen := hero_id(adventure, hero)) and chosen in adventure.heroes:
            adventure = evolve(adventure, heroes={chosen: adventure.heroes[chosen]})
        return against(adventure, foe, band) if foe else of_adventure(adventure)

    try:
        if not is_rules and _LIKE_DICE.fullmatch(plain(source)) and not os.path.lexists(source):
            others = {"show": shown, "foe": foe, "range": band, "hero": hero, "versus": versus}
            _refuse("dice, which no rule changes", {**given, **others, "house_rules": house_rules})
            figures = of_dice(DiceSpec.read(source))
            return _show(figures.report(), figures.data, as_json, html)
        if band and not foe:
            raise Refused("--range goes with --foe.")
        if is_rules and foe and not hero:
            raise Refused("Give a hero's file with --hero, or an adventure in place of the rules.")
        variants = _variants(source, extras_from(house_rules, hero), versus)
        figures, *changed = map(figures_for, variants)
    except (Refused, Flaws) as error:
        raise click.UsageError(harmless(str(error))) from None
    if versus:
        return _show(*figures.versus(changed[0], versus.name), as_json, html)
    return _show(figures.report(), figures.data, as_json, html)


def _show(report: Report, data: object, as_json: bool, html: Path | None) -> None:
    if html:
        write_out(report.html(), html)
    if as_json or str(html) != "-":
        room = max(20, shutil.get_terminal_size().columns - _FIGURES_WIDTH)
        show(narrowed(report, room), data, as_json, None)


def _variants(source: str, extras: Extras, versus: Path | None) -> list[Adventure]:
    """As it is, and then under any rules that it is to be compared with."""
    if is_ruleset(source):
        variants = [load_ruleset(source, extras)]
    else:
        variants = [load_adventure(find_adventure(source), extras)]
    if versus:
        variants.append(with_extras(variants[0], evolve(extras, more_rules=read_source(versus))))
    warn_of_slips(variants[-1])
    return variants


def _refuse(what: str, options: Mapping[str, object]) -> None:
    if strays := [key for key, value in options.items() if value]:
        raise Refused(f"--{strays[0].replace('_', '-')} does not apply to {what}.")
