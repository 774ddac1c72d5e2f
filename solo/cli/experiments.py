"""What `solo playtest` and `solo fight` share: their options, their variants and their output."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypedDict

import click
from attrs import evolve, frozen

from rules.names import listed
from rules.spelling import plain
from solo.cli.options import (
    house_rules_option,
    html_option,
    json_option,
    single_option,
    together,
    versus_option,
)
from solo.cli.output import warn_of_slips
from solo.cli.reports import show
from solo.loading.sources import read_source
from solo.play.locations import extras_from
from solo.playtest.comparison import compared, conclusions, variant_json
from solo.playtest.findings import policy_notices
from solo.playtest.measures import Measure
from solo.playtest.report import FINDINGS, Report, Section
from solo.playtest.runner import Runner
from solo.playtest.study import Plan, Results, setting_for
from solo.playtest.sweeps import swept, with_rules
from solo.playtest.wording import Wording
from solo.playtest.workers import Progress
from solo.script.prose import harmless

BAR_STEPS = 1000

experiment_options = together(
    click.option(
        "--runs", type=click.IntRange(1), default=1000, show_default=True, help="Games to play."
    ),
    click.option("--seed", type=int, default=1, show_default=True, help="The first game's seed."),
    click.option(
        "--jobs",
        type=click.IntRange(1, 256),
        help="Processes to use; by default, one for each core.",
    ),
    click.option(
        "--hero",
        "heroes",
        multiple=True,
        metavar="ID-OR-FILE",
        help="A hero of the adventure, or a hero's file. Give several to compare them.",
    ),
    house_rules_option,
    click.option(
        "--policy",
        "policies",
        multiple=True,
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Play by these rules, and leave the rest to the bot. Give several to compare them.",
    ),
    versus_option,
    single_option(
        "--sweep",
        metavar="KEY=a,b,c",
        help="Vary one key of the rulebook, or hero.NAME: a number, an item or a Gift.",
    ),
    json_option,
    html_option,
)


class Variants(TypedDict):
    heroes: tuple[str, ...]
    policies: tuple[Path, ...]
    versus: Path | None
    sweep: str | None


@frozen(eq=False)
class Experiment:
    """The results of each variant of a plan. The others are set against the first."""

    plans: Mapping[str, Plan]
    variants: Mapping[str, Results]
    interrupted: bool

    @property
    def plan(self) -> Plan:
        return next(iter(self.plans.values()))

    @property
    def compares_heroes(self) -> bool:
        return any(plan.hero != self.plan.hero for plan in self.plans.values())

    def main(self) -> Results:
        """The first variant's or, where each is a hero, all of them side by side."""
        if not self.compares_heroes:
            return next(iter(self.variants.values()))
        total = Results()
        for name, results in self.variants.items():
            [(hero, tally)] = results.by_hero.items()
            total.by_hero[name if hero in total.by_hero else hero] += tally
            total.examples = results.examples | total.examples
        total.failures = dict(next(iter(self.variants.values())).failures)
        return total

    def wording(self) -> Wording:
        adventures = [setting_for(plan).adventure for plan in reversed([*self.plans.values()])]
        heroes = {name: hero for each in adventures for name, hero in each.heroes.items()}
        return Wording(evolve(adventures[-1], heroes=heroes))

    def finish(
        self,
        data: dict[str, object],
        report: Callable[[], Report],
        measures: Sequence[Measure],
        as_json: bool,
        html: Path | None,
    ) -> None:
        """`data` and `report` are of the main results. The comparison, if any, is added here."""
        notices = policy_notices(self.plans, self.variants)
        stopped = "Stopped early. These figures are for the games that were finished."
        for notice in [stopped] * self.interrupted + notices:
            click.echo(harmless(notice), err=True)
        made = report() if html or not as_json else Report("")
        if len(self.variants) > 1:
            data["variants"] = {
                name: variant_json(measures, results) for name, results in self.variants.items()
            }
            kept = [each for each in made.sections if each.is_failure or self.compares_heroes]
            made.sections = [
                Section(FINDINGS, points=list(conclusions(measures, self.variants))),
                *compared(measures, self.variants, self.wording()),
                *(each for each in kept if each.title != FINDINGS),
            ]
        made.sections[1:1] = [Section("The policy", points=notices)] if html else []
        show(made, data | {"notices": notices, "interrupted": self.interrupted}, as_json, html)


def variants_of(
    plan: Plan,
    heroes: Sequence[str],
    policies: Sequence[Path],
    versus: Path | None,
    sweep: str | None,
) -> dict[str, Plan]:
    """By name. Each is loaded here, so that any problem is told before the first game."""
    ways = {
        "several of --hero": len(heroes) > 1,
        "several of --policy": len(policies) > 1,
        "--versus": versus is not None,
        "--sweep": sweep is not None,
    }
    if len(asked := [way for way in ways if ways[way]]) > 1:
        raise click.UsageError(f"Compare one thing at a time, not {listed(asked)}.")
    plan = _with_hero(plan, heroes[0]) if heroes else plan
    plan = evolve(plan, policy=read_source(policies[0])) if policies else plan
    plans = {"as it is": plan}
    if len(heroes) > 1:
        plans = _heroes(plan, heroes)
    elif len(policies) > 1:
        files = _by_name("--policy", policies)
        plans = {name: evolve(plan, policy=read_source(file)) for name, file in files.items()}
    elif versus:
        plans[versus.name] = with_rules(plan, read_source(versus))
    elif sweep is not None:
        plans = swept(plan, plain(sweep))
    warn_of_slips(*(setting_for(each).adventure for each in plans.values()))
    return plans


def experiment(plans: Mapping[str, Plan], runs: int, jobs: int | None) -> Experiment:
    with running(runs * len(plans), jobs) as runner:
        results = runner.run(list(plans.values()), runs)
    return concluded(plans, results, runner)


def concluded(plans: Mapping[str, Plan], results: Sequence[Results], runner: Runner) -> Experiment:
    if not results[0].by_hero:
        raise click.Abort
    return Experiment(plans, dict(zip(plans, results, strict=True)), runner.interrupted)


def running(games: int, jobs: int | None) -> "closing[Runner]":
    return closing(Runner(jobs or min(os.cpu_count() or 1, 1 + games // 100), _stage))


@contextmanager
def _stage(label: str, size: int) -> Iterator[Progress]:
    hidden, done = not sys.stderr.isatty(), 0.0
    bar = click.progressbar(length=BAR_STEPS, file=sys.stderr, hidden=hidden, label=f"{label:15}")

    def progress(more: float) -> None:
        nonlocal done
        done += more
        bar.update(round(BAR_STEPS * done / size) - bar.pos)

    with bar:
        yield progress


def _with_hero(plan: Plan, hero: str) -> Plan:
    return evolve(plan, hero=hero, extras=evolve(plan.extras, hero=extras_from(hero=hero).hero))


def _heroes(plan: Plan, heroes: Sequence[str]) -> dict[str, Plan]:
    plans = {}
    for hero in heroes:
        own = _with_hero(plan, hero)
        name = hero if own.extras.hero else setting_for(own).heroes[0]
        if name in plans:
            raise click.UsageError(harmless(f"--hero {name} is given more than once."))
        plans[name] = own
    return plans


def _by_name(option: str, files: Sequence[Path]) -> dict[str, Path]:
    """By the file's name or, where two have the same, by its path."""
    for name_of in (os.path.basename, str):
        if len(named := {name_of(file): file for file in files}) == len(files):
            return named
    raise click.UsageError(f"The same {option} is given more than once.")
