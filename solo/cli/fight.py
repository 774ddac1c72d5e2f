"""`solo fight`."""

from collections import Counter
from pathlib import Path
from typing import Unpack

import click
from attrs import evolve

from rules.installed import is_ruleset
from rules.inventory import several
from rules.names import counted, listed
from rules.schema import ref
from rules.spelling import called
from solo.adventure.lookup import shown_names
from solo.cli.experiments import (
    Experiment,
    Variants,
    concluded,
    experiment,
    experiment_options,
    running,
    variants_of,
)
from solo.loading.load import load_adventure, load_ruleset
from solo.loading.sources import find_adventure
from solo.loading.toml import write
from solo.play.locations import extras_from
from solo.playtest.findings_report import fight_report
from solo.playtest.measures import FIGHT_MEASURES, measures_json
from solo.playtest.prices import DRAWN_HEROES, Price, price_headlines, price_sections, priced
from solo.playtest.report import FINDINGS, Section
from solo.playtest.study import ARENA, Plan, setting_for


@click.command()
@click.argument("source", metavar="RULESET-OR-ADVENTURE")
@click.argument("foes", nargs=-1, required=True)
@click.option(
    "--ally",
    "allies",
    multiple=True,
    metavar="ID",
    help="Someone on the hero's side. May be repeated.",
)
@click.option("--range", "band", default="near", show_default=True, help="The range at the start.")
@click.option(
    "--prices", is_flag=True, help="Say what one more point of each score, and each Gift, is worth."
)
@experiment_options
def fight(
    source: str,
    foes: tuple[str, ...],
    allies: tuple[str, ...],
    band: str,
    prices: bool,
    runs: int,
    seed: int,
    jobs: int | None,
    house_rules: Path | None,
    as_json: bool,
    html: Path | None,
    **how: Unpack[Variants],
) -> None:
    """Fight the same fight many times, by the careful bot and to the finish.

    With a ruleset and no --hero, each fight has a new random hero.
    """
    path = None if is_ruleset(source) else find_adventure(source)
    extras = extras_from(house_rules)
    cast = load_adventure(path, extras) if path else load_ruleset(source, extras)
    names = shown_names(cast, ref("foe", "person"))
    foe_ids = [called(foe, names) or foe for foe in foes]
    terms = {
        "foes": foe_ids,
        "allies": [called(ally, names) or ally for ally in allies],
        "range": band,
    }
    outcomes = {"victory": f"{ARENA}_won", "defeat": f"{ARENA}_lost"}
    arena = write.table(f"[scene.{ARENA}]", {"fight": terms, **outcomes})
    arena += f'[scene.{ARENA}_won]\nending = "win"\n[scene.{ARENA}_lost]\nending = "loss"\n'
    plan = Plan(path=path, ruleset=source, arena=arena, extras=extras, bot="careful", seed=seed)
    plans = variants_of(plan, **how)
    done, worth = _with_prices(plans, runs, jobs) if prices else (experiment(plans, runs, jobs), [])
    results = done.main()
    heroes, everyone = sorted(results.by_hero.items()), results.everyone
    data: dict[str, object] = {
        "runs": everyone.games,
        **measures_json(FIGHT_MEASURES, everyone),
        "usage": everyone.usage.as_json(),
        "heroes": {name: measures_json(FIGHT_MEASURES, tally) for name, tally in heroes},
    }
    against = [several(names.get(foe) or foe, count) for foe, count in Counter(foe_ids).items()]
    title = f"{counted(everyone.games, 'fight')} against {listed(against)}"
    report = fight_report(title, done.wording(), results)
    if prices:
        data["prices"] = [price.as_json() for price in worth]
        findings, figures, _ = report.sections
        points = [*price_headlines(worth), findings.points[0]]
        report.sections = [Section(FINDINGS, points=points), *price_sections(worth), figures]
    done.finish(data, lambda: report, FIGHT_MEASURES, as_json, html)


def _with_prices(
    plans: dict[str, Plan], runs: int, jobs: int | None
) -> tuple[Experiment, list[Price]]:
    (name, plan), *others = plans.items()
    if others:
        raise click.UsageError("--prices is a comparison already. Ask for one thing at a time.")
    setting = setting_for(plan)
    if setting.heroes[0] not in setting.adventure.heroes:
        plan = evolve(plan, drawn_heroes=DRAWN_HEROES)
    with running(runs, jobs) as runner:
        results, worth = priced(plan, runs, runner)
    return concluded({name: plan}, [results], runner), worth
