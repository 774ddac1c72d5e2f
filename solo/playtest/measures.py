"""The headline figures of a game or a fight, and setting them side by side."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from attrs import asdict, frozen

from solo.adventure.model import Adventure
from solo.playtest.report import Bar, Section
from solo.playtest.tally import Estimate, Tally, rate

FEWEST_GAMES = 30  # on each side. With fewer, the spread itself is a guess, and so is any verdict


class Verdict(StrEnum):
    REAL = "real"
    NOISE = "within noise"
    TOO_FEW = "too few games"


@frozen(eq=False)
class Measure:
    key: str
    label: str
    is_rate: bool = False
    percentile: int = 0

    def of(self, tally: Tally) -> Estimate:
        if self.percentile:
            value = tally.percentile(self.key.rpartition("_")[0], self.percentile)
            return Estimate(value, value, value, 0)
        return rate(tally.total(self.key), tally.games) if self.is_rate else tally.mean(self.key)

    def verdict(self, tally: Tally, baseline: Tally) -> Verdict:
        if min(tally.games, baseline.games) < FEWEST_GAMES:
            return Verdict.TOO_FEW
        return Verdict.REAL if self.of(tally).differs_from(self.of(baseline)) else Verdict.NOISE

    def cell(self, tally: Tally) -> str | Bar:
        found = self.of(tally)
        if self.is_rate:
            return Bar(found.mean, found.low, found.high)
        return f"{found.mean:.0f}" if self.percentile else f"{found.mean:.2f}"


FIGHT_MEASURES = (
    Measure("win", "Wins", is_rate=True),
    Measure("died", "Deaths (or taken out)", is_rate=True),
    Measure("rounds", "Rounds"),
    Measure("rounds_95", "Rounds, 95th percentile", percentile=95),
    Measure("hurt", "Harm taken, % of the most"),
)


def game_measures(adventure: Adventure) -> Sequence[Measure]:
    resource = adventure.ruleset.resource
    of_resource = (
        Measure("earned", f"{resource} earned"),
        Measure("spent", f"{resource} spent"),
        Measure("dry", f"{resource} runs dry", is_rate=True),
    )
    return (
        Measure("win", "Wins", is_rate=True),
        Measure("loss", "Losses", is_rate=True),
        Measure("fell", "Beaten or taken out", is_rate=True),
        Measure("choices", "Choices"),
        Measure("choices_95", "Choices, 95th percentile", percentile=95),
        Measure("bargains", "Bargains offered"),
        Measure("bought", "Bargains taken"),
        *(of_resource if resource else ()),
    )


def side_by_side(title: str, measures: Sequence[Measure], tallies: Mapping[str, Tally]) -> Section:
    rows: list[list[str | Bar]] = [
        [measure.label, *(measure.cell(tally) for tally in tallies.values())]
        for measure in measures
    ]
    return Section(title, ["", *tallies], rows)


def measures_json(
    measures: Sequence[Measure], tally: Tally, baseline: Tally | None = None
) -> dict[str, dict[str, object]]:
    found = {measure.key: asdict(measure.of(tally)) for measure in measures}
    for measure in measures:
        if baseline and not measure.percentile:
            now, before = measure.of(tally), measure.of(baseline)
            found[measure.key] |= {
                "difference": now.mean - before.mean,
                "within_noise": measure.verdict(tally, baseline) is not Verdict.REAL,
            }
    return found


def compared(
    title: str, measures: Sequence[Measure], variants: Mapping[str, Tally]
) -> list[Section]:
    """Each variant against the first."""
    (first, baseline), *others = variants.items()
    sections = []
    for name, tally in others:
        rows = [_change(measure, baseline, tally) for measure in measures]
        columns = ["", "Before", "After", "Change", ""]
        sections.append(Section(f"{title}: {name} against {first}", columns, rows))
    return sections


def _change(measure: Measure, baseline: Tally, tally: Tally) -> list[str]:
    before, now = measure.of(baseline), measure.of(tally)
    change = now.mean - before.mean
    if measure.is_rate:
        cells = [f"{before.mean:.1%}", f"{now.mean:.1%}", f"{100 * change:+.1f} points"]
    else:
        cells = [f"{before.mean:.2f}", f"{now.mean:.2f}", f"{change:+.2f}"]
    return [measure.label, *cells, "" if measure.percentile else measure.verdict(tally, baseline)]
