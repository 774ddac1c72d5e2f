"""What a run of games shows, and its JSON."""

from collections import defaultdict
from collections.abc import Mapping

from attrs import asdict, define

from rules.prompts import CHOICE
from rules.rolls import PASSES
from solo.adventure.model import Adventure
from solo.adventure.reach import distances, reversed_graph
from solo.adventure.scenes import Scene, shared_menus
from solo.graph.edges import trials
from solo.playtest.measures import game_measures, measures_json
from solo.playtest.study import Plan, Results, setting_for
from solo.playtest.tally import Tally, rate


@define(eq=False)
class CheckFigures:
    rolls: int = 0
    passed: int = 0
    by_dice: int = 0  # passed with nothing spent after the roll
    expected: float = 0  # what the exact odds say that should be
    variance: float = 0


def check_figures(tally: Tally) -> dict[str, CheckFigures]:
    figures: dict[str, CheckFigures] = defaultdict(CheckFigures)
    for (result, by_dice, odds, _), places in sorted(tally.checks.items()):
        for place, count in places.items():
            own = figures[place]
            own.rolls += count
            own.passed += count * (result in PASSES)
            own.by_dice += count * by_dice
            own.expected += count * odds
            own.variance += count * odds * (1 - odds)
    return figures


def findings_json(adventure: Adventure, results: Results) -> dict[str, object]:
    everyone = results.everyone
    scenes, choices = unseen(adventure, everyone)
    return {
        "runs": everyone.games,
        "choices": everyone.total("choices"),
        "endings": dict(sorted(everyone.endings.items())),
        "scenes_unseen": scenes,
        "failures": [asdict(failure) for failure in results.failures.values()],
        "choices_unseen": choices,
        "wandered": count_wandered(results),
        "rules_unused": never_fired(adventure, everyone),
        "usage": everyone.usage.as_json(),
        "heroes": {
            hero: _hero_json(adventure, results.by_hero[hero]) for hero in sorted(results.by_hero)
        },
    }


def _hero_json(adventure: Adventure, tally: Tally) -> dict[str, object]:
    endings = sorted(tally.endings.items())
    return {
        "runs": tally.games,
        "endings": {name: asdict(rate(count, tally.games)) for name, count in endings},
        "measures": measures_json(game_measures(adventure), tally),
        "checks": {
            place: asdict(figures, recurse=False)
            for place, figures in sorted(check_figures(tally).items())
        },
        "costs": dict(sorted(tally.costs.items())),
        "falls": dict(sorted(tally.falls.items())),
        "usage": tally.usage.as_json(),
        "course": [*map(asdict, tally.course.stages())],
    }


def unseen(adventure: Adventure, tally: Tally) -> tuple[list[str], list[str]]:
    """A scene that only lends its choices to others counts as seen once one of them is taken."""
    includes = {name: scene.include for name, scene in adventure.scenes.items() if scene.include}
    taken = [
        name
        for name in shared_menus(adventure.scenes)
        if any(choice.place in tally.visited for choice in adventure.scenes[name].choice.values())
    ]
    lent = distances(reversed_graph(includes), taken).keys() & shared_menus(adventure.scenes)
    scenes, choices = [], []
    for trial in trials(adventure):
        if trial.place in tally.visited:
            continue
        if not isinstance(trial, Scene):
            choices.append(trial.name)
        elif trial.id not in lent:
            scenes.append(trial.id)
    return scenes, choices


def never_fired(adventure: Adventure, tally: Tally) -> list[str]:
    fired = set(tally.happened)
    for result, _, _, features in tally.checks:
        fired |= {result, *features}
    return [rule for key, rule in adventure.ruleset.watched.items() if key not in fired]


def policy_notices(plans: Mapping[str, Plan], variants: Mapping[str, Results]) -> list[str]:
    """Of each policy, over all the variants that were played by it."""
    notices: list[str] = []
    for source in dict.fromkeys(plan.policy for plan in plans.values() if plan.policy):
        names, tally = [name for name in plans if plans[name].policy == source], Tally()
        for name in names:
            tally += variants[name].everyone
        setting = setting_for(plans[names[0]])
        offered = {kind: list(options) for kind, options in tally.usage.as_json().items()}
        if tally.total("choices"):
            choices = [t for t in trials(setting.adventure) if not isinstance(t, Scene)]
            offered[CHOICE] = [name for each in choices for name in (each.id, each.place)]
        notices += setting.policy.notices(tally.applied, offered) if setting.policy else ()
    return notices


def count_wandered(results: Results) -> int:
    unended = sum(tally.games - tally.endings.total() for tally in results.by_hero.values())
    return unended - sum(failure.games for failure in results.failures.values())
