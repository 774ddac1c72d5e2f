"""`solo fight`."""

from pathlib import Path
from typing import Unpack

import click

from rules.installed import is_ruleset
from rules.names import counted, listed
from rules.schema import ref
from rules.spelling import called
from solo.adventure.lookup import shown_names
from solo.cli.experiments import Variants, experiment, lab_options
from solo.loading.load import load_adventure, load_ruleset
from solo.loading.sources import find_adventure
from solo.loading.toml import write
from solo.play.locations import extras_from
from solo.playtest.measures import FIGHT_MEASURES, measures_json, side_by_side
from solo.playtest.report import Report
from solo.playtest.study import ARENA, Plan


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
@lab_options
def fight(
    source: str,
    foes: tuple[str, ...],
    allies: tuple[str, ...],
    band: str,
    seed: int,
    hero: str | None,
    house_rules: Path | None,
    as_json: bool,
    html: Path | None,
    **how: Unpack[Variants],
) -> None:
    """Fight the same fight many times, by sensible play and with no running away.

    With a ruleset and no --hero, each fight has a new random hero.
    """
    path = None if is_ruleset(source) else find_adventure(source)
    extras = extras_from(house_rules, hero)
    cast = load_adventure(path, extras) if path else load_ruleset(source, extras)
    names = shown_names(cast, ref("foe", "person"))
    terms = {
        "foes": [called(foe, names) or foe for foe in foes],
        "allies": [called(ally, names) or ally for ally in allies],
        "range": band,
    }
    outcomes = {"victory": f"{ARENA}_won", "defeat": f"{ARENA}_lost"}
    arena = write.table(f"[scene.{ARENA}]", {"fight": terms, **outcomes})
    arena += f'[scene.{ARENA}_won]\nending = "win"\n[scene.{ARENA}_lost]\nending = "loss"\n'
    plan = Plan(path=path, ruleset=source, arena=arena, extras=extras, hero=hero, seed=seed)
    done = experiment(plan, **how)
    heroes, everyone = dict(sorted(done.first.by_hero.items())), done.first.everyone
    data: dict[str, object] = {
        "runs": everyone.games,
        **measures_json(FIGHT_MEASURES, everyone),
        "heroes": {name: measures_json(FIGHT_MEASURES, tally) for name, tally in heroes.items()},
    }
    title = f"{counted(everyone.games, 'fight')} against {listed(foes)}"
    section = side_by_side("Rates have their 95% intervals", FIGHT_MEASURES, heroes)
    done.finish(data, lambda: Report(title, [section]), FIGHT_MEASURES, as_json, html)
