"""`solo check`."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import isnan
from time import monotonic

import click
from attrs import asdict, evolve

from solo.adventure.problems import Problem
from solo.authoring.deep import SECONDS
from solo.authoring.review import review
from solo.cli.output import to_paste
from solo.loading.sources import find_adventure
from solo.script.prose import harmless

REDRAW = 0.2  # seconds between two showings of the progress line
LONGEST_SEARCH = 86_400  # seconds


@click.command()
@click.argument("adventure")
@click.option("--deep", is_flag=True, help="Also play every way, to find soft locks and faults.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, LONGEST_SEARCH, min_open=True),
    metavar="N",
    help=f"How long --deep may search; {SECONDS} if not given.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the problems as JSON.")
def check(adventure: str, deep: bool, seconds: float | None, as_json: bool) -> None:
    """Find the mistakes in an adventure, each with its file and line."""
    if seconds is not None and not deep:
        raise click.UsageError("--seconds is the time limit of the deep check. Add --deep.")
    if seconds is not None and isnan(seconds):
        raise click.UsageError("--seconds takes a number, such as 60.")
    found, verdict = review(find_adventure(adventure)), ""
    if deep and found.adventure:
        from solo.authoring.deep.check import deep_check  # and with it, all that plays a story

        with _progress(seconds or SECONDS) as progress:
            searched = deep_check(found.adventure, seconds or SECONDS, progress)
        found = evolve(found, problems=[*found.problems, *searched.problems])
        verdict = harmless(str(searched))
    elif deep:
        verdict = "The deep check will run once these errors are mended."
    if as_json:
        click.echo(json.dumps([*map(_as_json, found.problems)]))
    else:
        for problem in found.problems:
            click.echo(f"{problem}{_way_there(problem, adventure)}")
        click.echo(found.summary())
    if verdict:
        click.echo(verdict, err=as_json)
    raise click.exceptions.Exit(int(any(each.severity == "error" for each in found.problems)))


def _as_json(problem: Problem) -> dict[str, object]:
    keys = ("file", "line", "severity", "code", "message")
    replay = asdict(problem.replay) if problem.replay else {}
    return {key: getattr(problem, key) for key in keys} | replay


def _way_there(problem: Problem, adventure: str) -> str:
    if (replay := problem.replay) is None:
        return ""
    rolls = ["--rolls", ",".join(map(str, replay.rolls))] if replay.rolls else []
    command = to_paste("solo", "play", adventure, "--new", "--seed", replay.seed, *rolls)
    answers = f"\n  and answer: {', '.join(replay.answers)}" if replay.answers else ""
    return harmless(f"\n  To see it: {command}{answers}")


@contextmanager
def _progress(seconds: float) -> Iterator[Callable[[int], None]]:
    """One line, at a terminal only, which is wiped however the search ends."""
    began = shown = monotonic()
    at_terminal, width = sys.stderr.isatty(), 0

    def show(states: int) -> None:
        nonlocal shown, width
        if at_terminal and (now := monotonic()) > shown + REDRAW:
            line = f"Searching: {states:,} states, {now - began:.0f} of {seconds:g} s"
            shown, width = now, len(line)
            click.echo(f"\r{line}", nl=False, err=True)

    try:
        yield show
    finally:
        if width:
            click.echo(f"\r{' ' * (width + 2)}\r", nl=False, err=True)  # with any ^C
