"""The headline figures of a game or a fight, and setting them side by side."""

from collections.abc import Mapping, Sequence

from attrs import asdict, frozen

from solo.adventure.model import Adventure
from solo.playtest.report import Bar, Section
from solo.playtest.tally import Estimate, Tally, rate


@frozen(eq=False)
class Measure:
    key: str
    label: str
    is_rate: bool = False
    percentile: int = 0
    decimals: int = 2

    def of(self, tally: Tally) -> Estimate:
        if self.percentile:
            value = tally.percentile(self.key.rpartition("_")[0], self.percentile)
            return Estimate(value, value, value, 0)
        return rate(tally.total(self.key), tally.games) if self.is_rate else tally.mean(self.key)

    def figure(self, tally: Tally) -> str:
        return format(self.of(tally).mean, ".1%" if self.is_rate else self._form)

    def change(self, amount: float) -> str:
        """Of a rate, in percentage points."""
        return f"{100 * amount:+.1f}" if self.is_rate else f"{amount:+{self._form}}"

    def cell(self, tally: Tally) -> str | Bar:
        found = self.of(tally)
        return Bar(found.mean, found.low, found.high) if self.is_rate else self.figure(tally)

    @property
    def _form(self) -> str:
        return f".{0 if self.percentile else self.decimals}f"


WINS = Measure("win", "Wins", is_rate=True)
HURT = Measure("hurt", "Harm, % of the most", decimals=1)
FIGHT_MEASURES = (
    WINS,
    Measure("died", "Dead or taken out", is_rate=True),
    Measure("rounds", "Rounds"),
    Measure("rounds_95", "Rounds, 95th percentile", percentile=95),
    Measure("prompts", "Prompts", decimals=1),
    Measure("prompts_50", "Prompts, median", percentile=50),
    HURT,
)


def game_measures(adventure: Adventure) -> Sequence[Measure]:
    resource = adventure.ruleset.resource
    of_resource = (
        Measure("earned", f"{resource} earned"),
        Measure("spent", f"{resource} spent"),
        Measure("dry", f"{resource} runs dry", is_rate=True),
    )
    measures = (
        WINS,
        Measure("loss", "Losses", is_rate=True),
        Measure("fell", "Beaten or taken out", is_rate=True),
        Measure("choices", "Choices"),
        Measure("choices_95", "Choices, 95th percentile", percentile=95),
        Measure("bargains", "Bargains offered"),
        Measure("story_bargains", "Bargains outside fights"),
        Measure("bought", "Bargains taken"),
        *(of_resource if resource else ()),
    )
    of_dice = () if adventure.ruleset.has_dice else ("fell", "bargains", "story_bargains", "bought")
    return [measure for measure in measures if measure.key not in of_dice]


def side_by_side(title: str, measures: Sequence[Measure], tallies: Mapping[str, Tally]) -> Section:
    rows: list[list[str | Bar]] = [
        [measure.label, *(measure.cell(tally) for tally in tallies.values())]
        for measure in measures
    ]
    return Section(title, ["", *tallies], rows)


def measures_json(measures: Sequence[Measure], tally: Tally) -> dict[str, dict[str, object]]:
    return {measure.key: asdict(measure.of(tally)) for measure in measures}
