"""What a Kaernest hero has to offer in a bargain, and what each thing weighs."""

from collections.abc import Iterable
from functools import partial

from rules.bargain import Market, belongings, open_market
from rules.events import Adjusted
from rules.kaernest.character import Game
from rules.kaernest.conditions import inflict
from rules.kaernest.harm import mark_strain, named, take_harm
from rules.kaernest.rulebook import LEVELS, Track
from rules.names import title
from rules.world import Cost, Stakes

KINDS = ("strain", "condition", "harm", "coin", "item")


def market_for(game: Game, stakes: Stakes, track: Track) -> Market:
    """A physical check costs the body and a mental one the mind. Either can cost belongings."""
    rules = game.rulebook.bargain
    return open_market(game, stakes, _goods(game, track), rules.wear, rules.kinds)


def set_coin(game: Game, coin: int) -> None:
    hero, coin = game.hero, max(0, coin)
    if coin != hero.coin:
        game.events.append(Adjusted("coin", coin - hero.coin, coin))
        hero.coin = coin


def _goods(game: Game, track: Track) -> Iterable[Cost]:
    yield _strain(game)
    yield from _conditions(game, track)
    yield _harm(game, track)
    if game.hero.coin:
        yield _coin(game)
    yield from belongings(game)


def _strain(game: Game) -> Cost:
    weight, note = game.rulebook.bargain.strain_weight, "stays until a full rest"
    if game.hero.strain >= game.rulebook.harm.strain_boxes:
        weight, note = 0, "You have no Strain box free."
    return Cost(
        "strain", "strain", "Mark a box of Strain", weight, partial(mark_strain, game), note
    )


def _conditions(game: Game, track: Track) -> Iterable[Cost]:
    for name, rule in game.rulebook.conditions.items():
        if rule.weight and rule.track is track:
            weight, note = rule.weight, f"{rule.text}, until a full rest"
            if name in game.hero.conditions:
                weight, note = 0, f"You are {title(name)} already."
            pay = partial(inflict, game, name)
            yield Cost(f"condition:{name}", "condition", f"Become {title(name)}", weight, pay, note)


def _harm(game: Game, track: Track) -> Cost:
    rulebook = game.rulebook
    weight, impact = rulebook.bargain.harm_weight, rulebook.bargain.harm_impact
    level, free = LEVELS[impact - 1], game.hero.free(rulebook, track)
    condition = rulebook.harm.track(track).conditions.get(level)
    note = f"leaves you {title(condition)}" if condition else ""
    if not free[impact - 1]:
        weight, note = 0, f"You have no {level} box free."
    elif sum(free) == 1 or (condition and rulebook.conditions[condition].takes_out):
        weight, note = 0, "That would take you out, and I will not let it."
    option = "wound" if track is Track.PHYSICAL else "trauma"
    pay = partial(take_harm, game, track, impact)
    return Cost(option, "harm", f"Take {named(track, [impact - 1])}", weight, pay, note)


def _coin(game: Game) -> Cost:
    """A share of the purse, so that it hurts the rich as much as the poor."""
    rules, purse = game.rulebook.bargain, game.hero.coin
    share = max(rules.coin_least, -(-purse * rules.coin_percent // 100))
    weight, note = rules.coin_weight, ""
    if share > purse:
        share, weight, note = purse, 0, f"Less than {rules.coin_least} coin would not hurt."

    def pay() -> None:
        set_coin(game, game.hero.coin - share)

    return Cost("coin", "coin", f"Lose {share} coin", weight, pay, note)
