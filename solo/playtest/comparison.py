"""Setting each variant against the first, as a report and as JSON."""

from collections.abc import Iterator, Mapping, Sequence

from rules.names import counted, listed
from solo.playtest.differences import Difference, Differences, Verdict
from solo.playtest.measures import Measure, measures_json
from solo.playtest.report import Bar, Section
from solo.playtest.study import Results
from solo.playtest.tally import Tally
from solo.playtest.wording import Wording

SHIFT = 0.1  # in how often an option is taken, to be worth a row


def variant_json(measures: Sequence[Measure], results: Results) -> dict[str, object]:
    tally, differences = results.everyone, results.differences
    found = measures_json(measures, tally)
    for measure, difference in _differences(measures, differences).items():
        found[measure.key] |= difference_json(difference)
    counts = {"runs": tally.games, "games_changed": differences.changed.total()}
    return {**counts, **found, "usage": tally.usage.as_json()}


def difference_json(difference: Difference) -> dict[str, object]:
    return {
        "difference": difference.mean,
        "difference_low": difference.low,
        "difference_high": difference.high,
        "within_noise": difference.verdict not in (Verdict.REAL, Verdict.LIKELY),
        "verdict": difference.verdict,
        "games_to_settle": difference.games_to_settle,
    }


def conclusions(measures: Sequence[Measure], variants: Mapping[str, Results]) -> Iterator[str]:
    """A sentence or two on each variant but the first."""
    first, *others = variants
    for name in others:
        differences = variants[name].differences
        if not differences.changed:
            games = counted(differences.games.total(), "game")
            yield f"{name} made no difference to any game: all {games} went just as with {first}."
            continue
        (leading, lead), *rest = _differences(measures, differences).items()
        moved = [
            measure.label.partition(",")[0]
            for measure, each in rest
            if each.verdict is Verdict.REAL
        ]
        also = f" What clearly changed: {listed(moved)}." if moved else ""
        yield f"{name}, against {first}: {_conclusion(leading, lead)}{also}"


def _conclusion(measure: Measure, difference: Difference) -> str:
    if difference.verdict is Verdict.TOO_FEW:
        return "there were too few games to tell."
    if difference.verdict is Verdict.SAME:
        return f"the same games were {measure.label.lower()}."
    way = "rose" if difference.mean > 0 else "fell"
    size = f"{100 * abs(difference.mean):.1f} points ({interval(measure, difference)})"
    told = f"{measure.label.lower()} {way} by {size}"
    if difference.verdict is Verdict.REAL:
        return f"{told}, which is real."
    if difference.games_to_settle:
        settle = f"About {difference.games_to_settle:,} games would settle it."
        return f"{told}, which is within noise. {settle}"
    if not difference.mean:
        return f"as many games were gained as lost ({interval(measure, difference)} points)."
    return f"{told}, which is within the bot's own luck in learning, however many games it plays."


def compared(
    measures: Sequence[Measure], variants: Mapping[str, Results], wording: Wording
) -> Iterator[Section]:
    tallies = {name: results.everyone for name, results in variants.items()}
    rows: list[list[str | Bar]] = [[name, measures[0].cell(own)] for name, own in tallies.items()]
    yield Section(f"{measures[0].label}, with 95% intervals", rows=rows, whole=True)
    first, *others = variants
    for name in others:
        if (differences := variants[name].differences).changed:
            before, after = tallies[first], tallies[name]
            found = _differences(measures, differences)
            rows = [_change(measure, before, after, found.get(measure)) for measure in measures]
            columns = ["", "Before", "After", "Change (95%)", ""]
            yield Section(f"{name} against {first}", columns, rows, list(_notes(differences)))
            yield _shifts(f"Options taken more or less often with {name}", before, after, wording)


def interval(measure: Measure, difference: Difference) -> str:
    return f"{measure.change(difference.low)} to {measure.change(difference.high)}"


def _differences(
    measures: Sequence[Measure], differences: Differences
) -> dict[Measure, Difference]:
    return {
        measure: differences.of(measure.key, leading=measure is measures[0])
        for measure in measures
        if not measure.percentile
    }


def _change(
    measure: Measure, before: Tally, after: Tally, difference: Difference | None
) -> list[str | Bar]:
    cells: list[str | Bar] = [measure.label, measure.figure(before), measure.figure(after)]
    if difference is None:
        return [*cells, "", ""]
    change = f"{measure.change(difference.mean)} ({interval(measure, difference)})"
    return [*cells, change if difference.margin else "", difference.verdict]


def _notes(differences: Differences) -> Iterator[str]:
    changed, games = differences.changed.total(), differences.games.total()
    yield f"{changed:,} of {counted(games, 'game')} went differently."
    if differences.own_bots:
        yield "The bot plays this variant in its own way, so the intervals allow for its learning."


def _shifts(title: str, before: Tally, after: Tally, wording: Wording) -> Section:
    was, now = (
        {(use.prompt, use.option): use.share for use in tally.usage if use.is_telling}
        for tally in (before, after)
    )
    rows: list[list[str | Bar]] = [
        [f"{wording.option(key[1])} ({key[0]})", Bar(was[key]), Bar(now[key])]
        for key in was
        if key in now and abs(now[key] - was[key]) >= SHIFT and not _is_echo(key, was)
    ]
    return Section(title, ["", "Before", "After"], rows)


def _is_echo(key: tuple[str, str], shares: Mapping[tuple[str, str], float]) -> bool:
    """Whether it is a family, such as `move`, that says no more than one of its members."""
    prompt, option = key
    members = [each for each in shares if each[0] == prompt and each[1].startswith(f"{option}:")]
    return len(members) == 1 and shares[members[0]] == shares[key]
