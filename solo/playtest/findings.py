"""What a run of games shows, as JSON and as a report."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import asdict, define

from rules.names import counted
from rules.ruleset import PASSES
from solo.adventure.model import Adventure
from solo.adventure.scenes import Choice
from solo.graph.edges import trials
from solo.playtest.measures import game_measures, side_by_side
from solo.playtest.report import Bar, Report, Section
from solo.playtest.study import Results
from solo.playtest.tally import Tally, rate


@define(slots=False)  # so that `vars` serves for JSON: `asdict` is slow over thousands
class CheckFigures:
    rolls: int = 0
    passed: int = 0
    by_dice: int = 0  # passed with nothing spent after the roll
    expected: float = 0  # what the exact odds say that should be
    variance: float = 0


def check_figures(tally: Tally) -> dict[str, CheckFigures]:
    figures: dict[str, CheckFigures] = defaultdict(CheckFigures)
    for summary, places in sorted(tally.checks.items()):
        passed, by_dice, odds = summary.result in PASSES, summary.by_dice, summary.odds
        for place, count in places.items():
            own = figures[place]
            own.rolls += count
            own.passed += count * passed
            own.by_dice += count * by_dice
            own.expected += count * odds
            own.variance += count * odds * (1 - odds)
    return figures


def findings_json(adventure: Adventure, results: Results) -> dict[str, Any]:
    everyone = results.everyone
    scenes, choices = _unseen(adventure, everyone)
    return {
        "runs": everyone.games,
        "choices": everyone.total("choices"),
        "endings": dict(sorted(everyone.endings.items())),
        "scenes_unseen": scenes,
        "failures": [asdict(failure) for failure in results.failures.values()],
        "choices_unseen": choices,
        "wandered": _wandered(results),
        "rules_unused": _never_fired(adventure, everyone),
        "heroes": {
            hero: _hero_json(adventure, results.by_hero[hero]) for hero in sorted(results.by_hero)
        },
    }


def findings_report(
    title: str, adventure: Adventure, results: Results, replay: str, *, show_unseen: bool = True
) -> Report:
    everyone, heroes = results.everyone, dict(sorted(results.by_hero.items()))
    sections = [
        _endings(adventure, heroes),
        side_by_side("A game", game_measures(adventure), heroes),
        _checks(heroes),
        _most(
            "Costs paid, per 100 games",
            {hero: tally.costs for hero, tally in heroes.items()},
            heroes,
        ),
        _most(
            "Where heroes are beaten or taken out, per 100 games",
            {hero: tally.falls for hero, tally in heroes.items()},
            heroes,
        ),
        Section("Never seen", notes=list(_never_seen(adventure, results)) if show_unseen else []),
        *_failures(results, replay),
    ]
    traffic = {
        name: everyone.traffic[scene.place] / max(1, everyone.games)
        for name, scene in adventure.scenes.items()
    }
    return Report(title, [each for each in sections if each.rows or each.notes], adventure, traffic)


def _hero_json(adventure: Adventure, tally: Tally) -> dict[str, Any]:
    return {
        "runs": tally.games,
        "endings": {
            name: asdict(rate(count, tally.games)) for name, count in sorted(tally.endings.items())
        },
        "measures": {
            measure.key: asdict(measure.of(tally)) for measure in game_measures(adventure)
        },
        "checks": {place: vars(figures) for place, figures in sorted(check_figures(tally).items())},
        "costs": dict(sorted(tally.costs.items())),
        "falls": dict(sorted(tally.falls.items())),
    }


def _endings(adventure: Adventure, heroes: Mapping[str, Tally]) -> Section:
    names = sorted({name for tally in heroes.values() for name in tally.endings})
    rows: list[list[str | Bar]] = []
    for name in names:
        kind = f" ({adventure.scenes[name].ending})" if name in adventure.scenes else ""
        rates = [rate(tally.endings[name], tally.games) for tally in heroes.values()]
        rows.append([f"{name}{kind}", *(Bar(each.mean, each.low, each.high) for each in rates)])
    return Section("Endings, with 95% intervals", ["", *heroes], rows)


def _checks(heroes: Mapping[str, Tally]) -> Section:
    figures = {hero: check_figures(tally) for hero, tally in heroes.items()}

    def cell(own: CheckFigures) -> str:
        shares = (f"{count / own.rolls:.0%}" for count in (own.passed, own.by_dice, own.expected))
        return " / ".join(shares) if own.rolls else ""

    places = sorted({place for own in figures.values() for place in own})
    rows = [[place, *(cell(own[place]) for own in figures.values())] for place in places]
    note = "The exact odds are for the rolls as they were made, with whatever was spent on them."
    title = "Checks: passed / by the dice alone / exact odds"
    return Section(title, ["", *heroes], rows, [note] if rows else [])


def _most(
    title: str, counts: Mapping[str, Mapping[str, int]], heroes: Mapping[str, Tally]
) -> Section:
    names = sorted(
        {name for own in counts.values() for name in own},
        key=lambda name: (-sum(own.get(name, 0) for own in counts.values()), name),
    )
    rows = [
        [
            name,
            *(
                f"{100 * counts[hero].get(name, 0) / tally.games:.1f}"
                for hero, tally in heroes.items()
            ),
        ]
        for name in names
    ]
    return Section(title, ["", *heroes], rows)


def _unseen(adventure: Adventure, tally: Tally) -> tuple[list[str], list[str]]:
    """A scene that only lends its choices to others counts as seen once one of them is taken."""
    lent = {name for scene in adventure.scenes.values() for name in scene.include}
    unseen = [trial for trial in trials(adventure) if trial.place not in tally.visited]
    scenes = [
        trial.id
        for trial in unseen
        if not isinstance(trial, Choice)
        and not (
            trial.id in lent
            and any(c.place in tally.visited for c in adventure.scenes[trial.id].choice.values())
        )
    ]
    return scenes, [
        f"{trial.origin[2]}.{trial.id}" for trial in unseen if isinstance(trial, Choice)
    ]


def _never_fired(adventure: Adventure, tally: Tally) -> list[str]:
    fired = set(tally.happened)
    for summary in tally.checks:
        fired |= {summary.result, *summary.features}
    return [rule for key, rule in adventure.ruleset.watched.items() if key not in fired]


def _wandered(results: Results) -> int:
    unended = sum(tally.games - tally.endings.total() for tally in results.by_hero.values())
    return unended - sum(failure.games for failure in results.failures.values())


def _never_seen(adventure: Adventure, results: Results) -> Iterator[str]:
    everyone = results.everyone
    lists = zip(
        ("Scenes", "Choices", "Rules"),
        (*_unseen(adventure, everyone), _never_fired(adventure, everyone)),
        strict=True,
    )
    for kind, names in lists:
        more = f", and {len(names) - 40} more" if len(names) > 40 else ""
        yield f"{kind}: {', '.join(names[:40]) or 'none'}{more}."
    if wandered := _wandered(results):
        yield f"{counted(wandered, 'game')} had not ended, with nothing to show that it could not."


def _failures(results: Results, replay: str) -> Iterator[Section]:
    for failure in results.failures.values():
        notes = [
            failure.message,
            f"Replay: {replay} --new --seed {failure.seed}",
            f"Answers: {', '.join(failure.answers) or 'none'}",
        ]
        yield Section(f"FAILURE ({failure.kind}), in {counted(failure.games, 'game')}", notes=notes)
