"""What `solo playtest` and `solo fight` share: their options, their variants and their output."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypedDict

import click
from attrs import evolve, frozen

from rules.names import listed
from rules.spelling import plain
from solo.adventure.model import Source
from solo.cli.options import (
    hero_option,
    house_rules_option,
    html_option,
    json_option,
    single_option,
    together,
)
from solo.cli.output import show
from solo.loading.sources import read_source
from solo.loading.toml import write
from solo.playtest.measures import Measure, compared, measures_json, side_by_side
from solo.playtest.report import Report
from solo.playtest.runner import Runner
from solo.playtest.study import Plan, Results, setting_for
from solo.script.prose import harmless

lab_options = together(
    click.option(
        "--runs", type=click.IntRange(1), default=1000, show_default=True, help="Games to play."
    ),
    click.option("--seed", type=int, default=1, show_default=True, help="The first game's seed."),
    click.option(
        "--jobs",
        type=click.IntRange(1, 256),
        help="Processes to use; by default, one for each core.",
    ),
    hero_option,
    house_rules_option,
    single_option(
        "--versus",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Compare with these house rules.",
    ),
    single_option(
        "--sweep", metavar="KEY=a,b,c", help="Vary one number of the rulebook, or hero.NAME."
    ),
    json_option,
    html_option,
)


class Variants(TypedDict):
    runs: int
    jobs: int | None
    versus: Path | None
    sweep: str | None


@frozen(eq=False)
class Experiment:
    """The results of each variant of a plan. The others are set against the first."""

    plan: Plan
    variants: Mapping[str, Results]  # without any that Ctrl-C left unplayed
    unplayed: Sequence[str]
    runs: int  # that were asked for
    interrupted: bool

    @property
    def first(self) -> Results:
        return next(iter(self.variants.values()))

    def finish(
        self,
        data: dict[str, object],
        report: Callable[[], Report],
        measures: Sequence[Measure],
        as_json: bool,
        html: Path | None,
    ) -> None:
        """`data` and `report` are of the first variant. The comparison, if any, is added here."""
        tallies = {name: results.everyone for name, results in self.variants.items()}
        if self.interrupted:
            notice = "Stopped early. These figures are for the games that were finished."
            unplayed = f" Not played: {listed(self.unplayed)}." if self.unplayed else ""
            click.echo(harmless(notice + unplayed), err=True)
        compares = len(tallies) + len(self.unplayed) > 1
        if compares:
            baseline = next(iter(tallies.values()))
            data["variants"] = {
                name: {"runs": tally.games, **measures_json(measures, tally, baseline)}
                for name, tally in tallies.items()
            }
        made = report() if html or not as_json else Report("")
        if compares:
            tallies = {self._heading(name, tally.games): tally for name, tally in tallies.items()}
            failures = [section for section in made.sections if section.is_failure]
            made.sections = [
                side_by_side("Each variant", measures[:1], tallies),
                *compared("All heroes", measures, tallies),
                *failures,
            ]
        show(made, data | {"interrupted": self.interrupted}, as_json, html)

    def _heading(self, name: str, games: int) -> str:
        return name if games == self.runs else f"{name} ({games:,} of {self.runs:,} games)"


def experiment(
    plan: Plan, runs: int, jobs: int | None, versus: Path | None, sweep: str | None
) -> Experiment:
    if versus and sweep:
        raise click.UsageError("Use --versus or --sweep, one at a time.")
    plans = _swept(plan, plain(sweep)) if sweep else {"as it is": plan}
    if versus:
        plans[versus.name] = _with_rules(plan, read_source(versus))
    for each in plans.values():
        setting_for(each)  # so that any problem is told before the first game
    jobs, hidden = jobs or min(os.cpu_count() or 1, 1 + runs // 100), not sys.stderr.isatty()
    bar = click.progressbar(
        length=runs * len(plans), file=sys.stderr, hidden=hidden, label="Playing"
    )
    with bar, closing(Runner(jobs, bar.update)) as runner:
        variants = {name: runner.run(each, runs) for name, each in plans.items()}
    played = {name: results for name, results in variants.items() if results.by_hero}
    if not played:
        raise click.Abort
    unplayed = [name for name in plans if name not in played]
    return Experiment(next(iter(plans.values())), played, unplayed, runs, runner.interrupted)


def _with_rules(plan: Plan, source: Source) -> Plan:
    return evolve(plan, extras=evolve(plan.extras, more_rules=source))


def _swept(plan: Plan, sweep: str) -> dict[str, Plan]:
    key, _, numbers = (part.strip() for part in sweep.partition("="))
    try:
        values = [int(value) for value in numbers.split(",")]
    except ValueError:
        advice = "Write --sweep like effort.most=4,6,8 or hero.stealth=1,2,3."
        raise click.UsageError(advice) from None
    if key.lower().startswith("hero."):
        return {f"{key}={value}": evolve(plan, hero_tweak=(key, value)) for value in values}
    dotted = ".".join(map(write.key_of, key.split(".")))
    return {
        f"{key}={value}": _with_rules(plan, Source("--sweep", f"[house_rules]\n{dotted} = {value}"))
        for value in values
    }
