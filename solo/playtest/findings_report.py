"""What a run of games shows, as a report."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from math import ceil

from rules.names import counted, fold
from rules.prompts import HERO
from solo.adventure.scenes import Ending
from solo.playtest import headlines
from solo.playtest.findings import CheckFigures, check_figures, count_wandered, never_fired, unseen
from solo.playtest.measures import FIGHT_MEASURES, game_measures, side_by_side
from solo.playtest.report import FINDINGS, Bar, Chart, Report, Section
from solo.playtest.study import Results
from solo.playtest.tally import Tally, rate
from solo.playtest.usage import family
from solo.playtest.wording import Wording

MOST_NAMED = 40  # of the things never seen
MOST_OF_A_FAMILY = 5  # options such as `cost:rope`, in the table of usage
BY_HABIT = (
    "The bot plays an adventure of this size well, but not perfectly, and with another --seed it "
    "learns anew and may win more or less. To judge a change, use --versus or --sweep."
)


def findings_report(
    title: str, wording: Wording, results: Results, replay: str, *, show_unseen: bool = True
) -> Report:
    adventure, everyone, heroes = wording.adventure, results.everyone, _by_name(wording, results)
    ended = {name: tally for name, tally in heroes.items() if tally.games}
    failed = sum(failure.games for failure in results.failures.values())
    can_win = any(scene.ending is Ending.WIN for scene in adventure.scenes.values())
    points = [
        *([f"{counted(failed, 'game')} failed: see the end of this report."] if failed else []),
        *(headlines.wins(ended, "game") if can_win else ()),
        *([BY_HABIT] if can_win and results.by_habit else []),
        *headlines.of_story(wording, everyone),
        *headlines.of_usage(wording, everyone),
        *(headlines.of_gaps(wording, everyone) if show_unseen else ()),
    ]
    sections = [
        Section(FINDINGS, points=points),
        _endings(wording, ended),
        side_by_side("A game", game_measures(adventure) if ended else (), ended),
        *_along_the_story(wording, ended),
        _usage(wording, everyone),
        _checks(wording, heroes),
        _commonest("Costs paid", lambda tally: tally.costs, wording.option, ended),
        _commonest("Where heroes are beaten or taken out", lambda t: t.falls, wording.place, ended),
        Section("Never seen", notes=list(_never_seen(wording, results)) if show_unseen else []),
        *_failures(results, replay),
    ]
    traffic = {
        name: everyone.traffic[scene.place] / max(1, everyone.games)
        for name, scene in adventure.scenes.items()
    }
    return Report(title, sections, adventure, traffic)


def fight_report(title: str, wording: Wording, results: Results) -> Report:
    everyone, heroes = results.everyone, _by_name(wording, results)
    points = [
        *headlines.wins(heroes, "fight"),
        *(f"In {counted(f.games, 'fight')}: {f.message}" for f in results.failures.values()),
        *headlines.of_usage(wording, everyone),
    ]
    figures = side_by_side("A fight, with 95% intervals", FIGHT_MEASURES, heroes)
    return Report(title, [Section(FINDINGS, points=points), figures, _usage(wording, everyone)])


def _by_name(wording: Wording, results: Results) -> dict[str, Tally]:
    return {wording.hero(hero): tally for hero, tally in sorted(results.by_hero.items())}


def _endings(wording: Wording, heroes: Mapping[str, Tally]) -> Section:
    totals = sum((tally.endings for tally in heroes.values()), Counter[str]())
    rows: list[list[str | Bar]] = []
    for name in _commonest_first(totals):
        scene = wording.adventure.scenes.get(name)
        kind = f" ({scene.ending})" if scene and scene.ending else ""
        rates = [rate(tally.endings[name], tally.games) for tally in heroes.values()]
        bars = [Bar(each.mean, each.low, each.high) for each in rates]
        rows.append([f"{wording.scene(name)}{kind}", *bars])
    return Section("Endings, with 95% intervals", ["", *heroes], rows)


def _along_the_story(wording: Wording, heroes: Mapping[str, Tally]) -> Iterator[Section]:
    courses = {name: own for name, tally in heroes.items() if (own := tally.course.stages())}
    stages = [stage for own in courses.values() for stage in own]
    resource = wording.adventure.ruleset.resource
    held = {name: [stage.resource for stage in own] for name, own in courses.items()}
    hurt = {name: [stage.hurt for stage in own] for name, own in courses.items()}
    most_held = 2 * ceil(max((stage.resource for stage in stages), default=0) / 2)
    most_hurt = 10 * ceil(max((stage.hurt for stage in stages), default=0) / 10)
    drawn = Chart(resource, most_held, held), Chart("Harm, % of the most", most_hurt, hurt)
    charts = [chart for chart in drawn if chart.top]
    yield Section("Along the story", charts=charts)
    for name, own in courses.items() if charts else ():
        rows: list[list[str | Bar]] = [
            [f"{stage.way:4.0%} {wording.scene(stage.scene)}"] for stage in own
        ]
        for chart in charts:
            for row, value in zip(rows, chart.lines[name], strict=True):
                row.append(Bar(max(0, value) / chart.top, text=f"{value:.1f}"))
        columns = ["How far, and most often where", *(chart.title for chart in charts)]
        yield Section(f"{name} along the story", columns, rows)


def _usage(wording: Wording, tally: Tally) -> Section:
    rows: list[list[str | Bar]] = []
    uses = sorted(tally.usage, key=lambda use: (use.prompt, -use.offered))
    for prompt in dict.fromkeys(use.prompt for use in uses if use.prompt != HERO):
        rows.append([f"At the {prompt} prompt", "", ""])
        own = [use for use in uses if use.prompt == prompt]
        for head in [use for use in own if use.option == family(use.option)]:
            members = [use for use in own if use is not head and family(use.option) == head.option]
            if len(members) == 1 and members[0].offered == head.offered:
                head, members = members[0], []
            for use in [head, *members[:MOST_OF_A_FAMILY]]:
                name = f"{'  ' if use is head else '    '}{wording.option(use.option)}"
                rows.append([name, f"{use.offered:,}", Bar(use.share)])
    return Section("Options", ["", "Offered", "Taken"], rows, whole=True)


def _checks(wording: Wording, heroes: Mapping[str, Tally]) -> Section:
    figures = {hero: check_figures(tally) for hero, tally in heroes.items()}

    def cell(own: CheckFigures) -> str:
        shares = (f"{count / own.rolls:.0%}" for count in (own.passed, own.by_dice, own.expected))
        return "/".join(shares).replace("%/", "/") if own.rolls else ""

    rolls = Counter[str]()
    for own in figures.values():
        rolls.update({place: each.rolls for place, each in own.items()})
    rows = [
        [wording.place(place), *(cell(own[place]) for own in figures.values())]
        for place in _commonest_first(rolls)
    ]
    note = "The exact odds are for the rolls as they were made, with what was spent."
    title = "Checks, the commonest first: passed / by the dice alone / exact odds"
    return Section(title, ["", *heroes], rows, [note] if rows else [])


def _commonest(
    title: str,
    counts: Callable[[Tally], Counter[str]],
    name_of: Callable[[str], str],
    heroes: Mapping[str, Tally],
) -> Section:
    rows = [
        [name_of(key), *(f"{100 * counts(own)[key] / own.games:.1f}" for own in heroes.values())]
        for key in _commonest_first(sum(map(counts, heroes.values()), Counter[str]()))
    ]
    return Section(f"{title}, per 100 games", ["", *heroes], rows)


def _commonest_first(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda key: (-counts[key], key))


def _never_seen(wording: Wording, results: Results) -> Iterator[str]:
    everyone = results.everyone
    scenes, choices = unseen(wording.adventure, everyone)
    lists = {
        "Scenes": [*map(wording.scene, scenes)],
        "Choices": [f'"{wording.place(fold(choice))}"' for choice in choices],
        "Rules": never_fired(wording.adventure, everyone),
    }
    if not wording.adventure.ruleset.has_dice:
        del lists["Rules"]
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
