"""What each step by which a hero could be better is worth in a fight, beside its price."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from attrs import evolve, frozen

from rules.names import counted, listed
from rules.ruleset import Upgrade
from solo.playtest.comparison import difference_json, interval
from solo.playtest.differences import Difference, Verdict
from solo.playtest.measures import HURT, WINS
from solo.playtest.report import Bar, Section
from solo.playtest.runner import Runner
from solo.playtest.study import Plan, Results, setting_for
from solo.story.errors import WrongOptions

DRAWN_HEROES = 3  # where no hero is given
SIFTING_FIGHTS = 50  # for each hero, by the random bot, which tries every option
OFTEN = 10  # offers of a new option in those, for a step to need a practice of its own


@frozen(eq=False)
class Price:
    id: str
    name: str
    xp: float | None  # the mean, over the heroes who could take it
    win: Difference
    hurt: Difference

    @property
    def is_idle(self) -> bool:
        return not self.win.margin and not self.hurt.margin

    @property
    def wins_per_xp(self) -> float | None:
        return self.win.mean / self.xp if self.xp else None

    def as_json(self) -> dict[str, object]:
        worth = {"win": difference_json(self.win), "hurt": difference_json(self.hurt)}
        return {"id": self.id, "name": self.name, "xp": self.xp, **worth}


def priced(plan: Plan, runs: int, runner: Runner) -> tuple[Results, list[Price]]:
    """The fight as it is, and the prices from the best buy down."""
    offers, setting = _offers(plan), setting_for(plan)
    plans = {key: evolve(plan, upgrade=key) for key in offers}
    at_random = [evolve(each, bot="random") for each in (plan, *plans.values())]
    usual, *sifted = runner.run(at_random, SIFTING_FIGHTS * len(setting.heroes), "Sifting")
    results, known = dict(zip(plans, sifted, strict=True)), _options(usual)
    telling = {
        key: evolve(plans[key], practises=not _options(own, OFTEN) <= known)
        for key, own in results.items()
        if own.differences.changed
    }
    first, *others = runner.run([plan, *telling.values()], runs)
    results |= zip(telling, others, strict=True)
    prices = [_price(offers[key], own) for key, own in results.items()]
    return first, sorted(prices, key=lambda p: (not p.xp, -(p.wins_per_xp or p.win.mean)))


def _options(results: Results, times: int = 1) -> set[tuple[str, str]]:
    """Each hero with each option that they were offered so many times."""
    tallies = results.by_hero.items()
    return {(hero, u.option) for hero, own in tallies for u in own.usage if u.offered >= times}


def _offers(plan: Plan) -> dict[str, dict[int, Upgrade]]:
    """By id, and then by the number of each hero who could take it."""
    setting = setting_for(plan)
    adventure = setting.adventure
    offers: dict[str, dict[int, Upgrade]] = {}
    for number, hero in enumerate(setting.heroes):
        for upgrade in adventure.ruleset.upgrades(adventure.rulebook, adventure.heroes[hero]):
            offers.setdefault(upgrade.id, {})[number] = upgrade
    if not offers:
        raise WrongOptions("These rules offer a hero nothing that could be priced.")
    return offers


def _price(offers: Mapping[int, Upgrade], results: Results) -> Price:
    plainest = min(offers.values(), key=lambda upgrade: len(upgrade.name))
    prices = [upgrade.xp for upgrade in offers.values() if upgrade.xp is not None]
    win, hurt = (results.differences.of(each.key, heroes=offers) for each in (WINS, HURT))
    return Price(plainest.id, plainest.name, fmean(prices) if prices else None, win, hurt)


def price_headlines(prices: Sequence[Price]) -> Iterator[str]:
    bought = [price for price in prices if price.xp and not price.is_idle]
    gains = [p for p in bought if p.win.verdict is Verdict.REAL and p.win.mean > 0]
    if not gains:
        yield "Nothing that XP buys clearly changed who wins. Try a closer fight, or more --runs."
        if spared := [p for p in bought if p.hurt.verdict is Verdict.REAL and p.hurt.mean < 0]:
            best = min(spared, key=lambda price: price.hurt.mean / (price.xp or 1))
            points = f"{best.hurt.mean:+.1f} points for {best.xp:.3g} XP"
            yield f"Against harm, the best buy is {best.name}: {points}."
        return
    yield f"The best buy is {_worth(gains[0])}."
    worst = min(bought, key=lambda price: price.win.high / (price.xp or 1))
    if worst is not gains[0]:
        yield f"The worst buy, of those that touch this fight, is {_worth(worst)}."


def _worth(price: Price) -> str:
    points = f"{WINS.change(price.win.mean)} points of wins ({interval(WINS, price.win)})"
    return f"{price.name}: {points} for {price.xp:.3g} XP"


def price_sections(prices: Sequence[Price]) -> Iterator[Section]:
    best = max((price.wins_per_xp or 0 for price in prices), default=0)
    rows = [_row(price, best) for price in prices if not price.is_idle]
    columns = ["", "XP", "Wins (95%)", "Harm", "Wins for each XP"]
    note = (
        "Changes are in percentage points, for the heroes who could take each step. "
        "A ~ marks a change in harm that is within noise."
    )
    yield Section("What one more step is worth", columns, rows, [note], whole=True)
    if idle := sorted(price.name for price in prices if price.is_idle):
        title = f"{counted(len(idle), 'step')} made no difference in any fight that was played"
        yield Section(title, notes=[f"{listed(idle)}."])


def _row(price: Price, best: float) -> list[str | Bar]:
    rate = price.wins_per_xp
    return [
        price.name,
        "" if price.xp is None else f"{price.xp:.3g}",
        f"{WINS.change(price.win.mean)} ({interval(WINS, price.win)})",
        f"{price.hurt.mean:+.1f}{'' if price.hurt.verdict is Verdict.REAL else '~'}",
        "" if rate is None else Bar(max(0, rate) / (best or 1), text=f"{100 * rate:+.2f}"),
    ]
