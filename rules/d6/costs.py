"""The cost of a partial success, settled in the bargain that every game shares."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from rules.bargain import BARGAIN, Haggled, losing_coin, offers, open_market, suffering
from rules.caches import SOME
from rules.d6.character import Game
from rules.d6.rulebook import Rulebook
from rules.d6.vitals import set_pool
from rules.events import Ruled
from rules.names import title
from rules.prompts import Procedure, Prompt
from rules.world import Cost, Stakes

KINDS = ("stamina", "condition", "health", "coin", "item", "relationship", "clock")


def pay_for_partial(
    game: Game, stakes: Stakes, track: str, present: Collection[str]
) -> Procedure[None]:
    """The success stands, so the player cannot refuse: only choose."""
    hero, rules = game.hero, game.rulebook.bargain
    has_stamina, has_health = hero.stamina >= rules.stamina, hero.health > rules.health
    goods = _goods(game.rulebook, track, has_stamina, has_health, tuple(hero.conditions), hero.coin)
    market = open_market(game, stakes, goods, rules, present)
    if market.worth < rules.price:
        game.events.append(Ruled("There is nothing that I can take for it, so this one is free."))
        return
    game.events.append(Haggled())
    options = offers(market, rules.price)
    question = f"You manage it, but it will cost you something of weight {rules.price}."
    prompt = Prompt(BARGAIN, options, question=question, advice=options[0].id)
    while not (yield from market.settle(game, stakes, (yield prompt), rules.price)):
        pass


@lru_cache(SOME)
def _goods(
    rulebook: Rulebook,
    track: str,
    has_stamina: bool,
    has_health: bool,
    suffered: tuple[str, ...],
    purse: int,
) -> tuple[Cost, ...]:
    rules = rulebook.bargain
    return (
        _losing("stamina", rules.stamina, rules.stamina_weight * has_stamina),
        *_conditions(rulebook, track, suffered),
        _losing("health", rules.health, rules.health_weight * has_health),
        *losing_coin(purse, rules),
    )


def _losing(pool: str, amount: int, weight: int) -> Cost:
    def pay(game: Game) -> None:
        set_pool(game, pool, getattr(game.hero, pool) - amount)

    note = "" if weight else "You have not that much to spare."
    return Cost(pool, pool, f"Lose {amount} {title(pool)}", weight, pay, note)


def _conditions(rulebook: Rulebook, track: str, suffered: tuple[str, ...]) -> Iterable[Cost]:
    for name, rule in rulebook.conditions.items():
        if rule.weight and track in rule.hinders:
            yield suffering(name, rule.text, rule.weight, already=name in suffered)
