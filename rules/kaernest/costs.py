"""What a Kaernest hero has to offer in a bargain, and what each thing weighs."""

from collections.abc import Iterable
from functools import lru_cache, partial

from rules.bargain import Market, open_market
from rules.events import Adjusted
from rules.kaernest.character import Game
from rules.kaernest.conditions import inflict
from rules.kaernest.harm import mark_strain, named, take_harm
from rules.kaernest.rulebook import LEVELS, Rulebook, Track
from rules.names import title
from rules.world import Cost, Stakes

KINDS = ("strain", "condition", "harm", "coin", "item")


def market_for(game: Game, stakes: Stakes, track: Track) -> Market:
    """A physical check costs the body and a mental one the mind. Either can cost belongings."""
    hero, rulebook = game.hero, game.rulebook
    free = hero.free(rulebook, track)
    goods = _goods(rulebook, track, hero.strain, tuple(hero.conditions), free, hero.coin)
    return open_market(game, stakes, goods, rulebook.bargain.wear, rulebook.bargain.kinds)


def set_coin(game: Game, coin: int) -> None:
    hero, coin = game.hero, max(0, coin)
    if coin != hero.coin:
        game.events.append(Adjusted("coin", coin - hero.coin, coin))
        hero.coin = coin


@lru_cache(maxsize=4096)
def _goods(
    rulebook: Rulebook,
    track: Track,
    strain: int,
    suffered: tuple[str, ...],
    free: tuple[int, ...],
    purse: int,
) -> tuple[Cost, ...]:
    return (
        _strain(rulebook, strain),
        *_conditions(rulebook, track, suffered),
        _harm(rulebook, track, free),
        *([_coin(rulebook, purse)] if purse else []),
    )


def _strain(rulebook: Rulebook, strain: int) -> Cost:
    weight, note = rulebook.bargain.strain_weight, "stays until a full rest"
    if strain >= rulebook.harm.strain_boxes:
        weight, note = 0, "You have no Strain box free."
    return Cost("strain", "strain", "Mark a box of Strain", weight, mark_strain, note)


def _conditions(rulebook: Rulebook, track: Track, suffered: tuple[str, ...]) -> Iterable[Cost]:
    for name, rule in rulebook.conditions.items():
        if rule.weight and rule.track is track:
            weight, note = rule.weight, f"{rule.text}, until a full rest"
            if name in suffered:
                weight, note = 0, f"You are {title(name)} already."
            pay = partial(inflict, condition=name)
            yield Cost(f"condition:{name}", "condition", f"Become {title(name)}", weight, pay, note)


def _harm(rulebook: Rulebook, track: Track, free: tuple[int, ...]) -> Cost:
    weight, impact = rulebook.bargain.harm_weight, rulebook.bargain.harm_impact
    level = LEVELS[impact - 1]
    condition = rulebook.harm.track(track).conditions.get(level)
    note = f"leaves you {title(condition)}" if condition else ""
    if not free[impact - 1]:
        weight, note = 0, f"You have no {level} box free."
    elif sum(free) == 1 or (condition and rulebook.conditions[condition].takes_out):
        weight, note = 0, "That would take you out, and I will not let it."
    option = "wound" if track is Track.PHYSICAL else "trauma"
    pay = partial(take_harm, track=track, impact=impact)
    return Cost(option, "harm", f"Take {named(track, [impact - 1])}", weight, pay, note)


def _coin(rulebook: Rulebook, purse: int) -> Cost:
    """A share of the purse, so that it hurts the rich as much as the poor."""
    rules = rulebook.bargain
    share = max(rules.coin_least, -(-purse * rules.coin_percent // 100))
    weight, note = rules.coin_weight, ""
    if share > purse:
        share, weight, note = purse, 0, f"Less than {rules.coin_least} coin would not hurt."

    def pay(game: Game) -> None:
        set_coin(game, game.hero.coin - share)

    return Cost("coin", "coin", f"Lose {share} coin", weight, pay, note)
