"""A spread of numbers as a chart: the totals of some dice, or what a blow deals."""

from collections.abc import Mapping
from itertools import accumulate
from math import ceil, fsum, sqrt

from rules.odds_options import Spread
from solo.playtest.odds.tables import Figures, Row, Table
from solo.script.notation import DiceSpec

MOST_BARS = 40
TAIL = 0.0005  # an end that is less likely than this would be shown as 0.0%
EXACTLY, AT_LEAST = "exactly", "at least"


def of_dice(dice: DiceSpec) -> Figures:
    from solo.playtest.odds.dice import distribution  # icepool is for this alone

    chances = distribution(dice)
    mean, totals = _mean(chances), list(chances)
    deviation = sqrt(fsum(chance * (total - mean) ** 2 for total, chance in chances.items()))
    note = (
        f"From {totals[0]:,} to {totals[-1]:,}. The mean is {round(mean, 2) + 0.0:,.2f}, "
        f"and the standard deviation {deviation:,.2f}."
    )
    table = Table("Totals", "", _rows(chances, _bands(chances)), [note], stretched=EXACTLY)
    return Figures(f"Exact odds: {dice}", [table], {str(total): chances[total] for total in totals})


def blow_table(heading: str, spread: Spread, *notes: str) -> Table:
    """Its rows run from 0, so that two spreads can be set side by side."""
    likely = [amount for amount, chance in _at_least(spread.hits).items() if chance >= TAIL]
    bands = [(amount, amount) for amount in range(max(likely, default=-1) + 1)]
    rows = {"miss": Row("a miss", {EXACTLY: spread.miss}), **_rows(spread.hits, bands)}
    hit = fsum(spread.hits.values())
    mean = f"It lands {hit:.1%} of the time. The mean is {mean_of(spread):.2f} for an attack"
    mean += f", and {mean_of(spread) / hit:.2f} for a hit." if hit else "."
    return Table(heading, spread.noun, rows, [*notes, mean], beyond={EXACTLY: 0, AT_LEAST: 0})


def blow_data(spread: Spread) -> dict[str, float]:
    return {"miss": spread.miss} | {str(amount): each for amount, each in spread.hits.items()}


def mean_of(spread: Spread) -> float:
    """A miss counts as 0."""
    return _mean(spread.hits)


def _mean(chances: Mapping[int, float]) -> float:
    return fsum(total * chance for total, chance in chances.items())


def _at_least(chances: Mapping[int, float]) -> dict[int, float]:
    downward = sorted(chances, reverse=True)
    return dict(zip(downward, accumulate(map(chances.__getitem__, downward)), strict=True))


def _bands(chances: Mapping[int, float]) -> list[tuple[int, int]]:
    """A bar for each total. If they are too many, each end has one, and neighbours may share."""
    totals, at_least = list(chances), _at_least(chances)
    if len(totals) <= MOST_BARS:
        return [(total, total) for total in totals]
    middle = [n for n in totals if TAIL <= at_least[n] <= 1 - TAIL + chances[n]]
    low, high = totals[: totals.index(middle[0])], totals[totals.index(middle[-1]) + 1 :]
    size = ceil(len(middle) / MOST_BARS)
    groups = [low, *(middle[at : at + size] for at in range(0, len(middle), size)), high]
    return [(group[0], group[-1]) for group in groups if group]


def _rows(chances: Mapping[int, float], bands: list[tuple[int, int]]) -> dict[str, Row]:
    rows = {}
    for first, last in bands:
        label = f"{first:,}" if first == last else f"{first:,} to {last:,}"
        within = fsum(chance for total, chance in chances.items() if first <= total <= last)
        above = fsum(chance for total, chance in chances.items() if first <= total)
        rows[label] = Row(label, {EXACTLY: within, AT_LEAST: min(above, 1)})
    return rows
