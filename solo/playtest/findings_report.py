"""What a run of games shows, as a report."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from rules.names import counted
from solo.adventure.model import Adventure
from solo.playtest.findings import CheckFigures, check_figures, count_wandered, never_fired, unseen
from solo.playtest.measures import game_measures, side_by_side
from solo.playtest.report import Bar, Report, Section
from solo.playtest.study import Results
from solo.playtest.tally import Tally, rate

MOST_NAMED = 40  # of the things never seen


def findings_report(
    title: str, adventure: Adventure, results: Results, replay: str, *, show_unseen: bool = True
) -> Report:
    everyone, heroes = results.everyone, dict(sorted(results.by_hero.items()))
    ended = {name: tally for name, tally in heroes.items() if tally.games}
    sections = [
        _endings(adventure, ended),
        side_by_side("A game", game_measures(adventure) if ended else (), ended),
        _checks(heroes),
        _commonest("Costs paid", lambda tally: tally.costs, ended),
        _commonest("Where heroes are beaten or taken out", lambda tally: tally.falls, ended),
        Section("Never seen", notes=list(_never_seen(adventure, results)) if show_unseen else []),
        *_failures(results, replay),
    ]
    traffic = {
        name: everyone.traffic[scene.place] / max(1, everyone.games)
        for name, scene in adventure.scenes.items()
    }
    return Report(title, [each for each in sections if each.rows or each.notes], adventure, traffic)


def _endings(adventure: Adventure, heroes: Mapping[str, Tally]) -> Section:
    names = sorted({name for tally in heroes.values() for name in tally.endings})
    rows: list[list[str | Bar]] = []
    for name in names:
        scene = adventure.scenes.get(name)
        kind = f" ({scene.ending})" if scene and scene.ending else ""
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


def _commonest(
    title: str, counts: Callable[[Tally], Counter[str]], heroes: Mapping[str, Tally]
) -> Section:
    totals = sum(map(counts, heroes.values()), Counter[str]())
    rows = [
        [name, *(f"{100 * counts(tally)[name] / tally.games:.1f}" for tally in heroes.values())]
        for name in sorted(totals, key=lambda name: (-totals[name], name))
    ]
    return Section(f"{title}, per 100 games", ["", *heroes], rows)


def _never_seen(adventure: Adventure, results: Results) -> Iterator[str]:
    everyone = results.everyone
    scenes, choices = unseen(adventure, everyone)
    lists = {"Scenes": scenes, "Choices": choices, "Rules": never_fired(adventure, everyone)}
    for kind, names in lists.items():
        more = f", and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
        yield f"{kind}: {', '.join(names[:MOST_NAMED]) or 'none'}{more}."
    if wandered := count_wandered(results):
        yield f"{counted(wandered, 'game')} had not ended, with nothing to show that it could not."


def _failures(results: Results, replay: str) -> Iterator[Section]:
    for failure in results.failures.values():
        notes = [
            failure.message,
            f"Replay: {replay} --new --seed {failure.seed}",
            f"Answers: {', '.join(failure.answers) or 'none'}",
        ]
        yield Section(
            f"FAILURE ({failure.kind}), in {counted(failure.games, 'game')}",
            notes=notes,
            is_failure=True,
        )
