"""The price of a partial success or a near miss, settled in the bargain that games share."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from rules.bargain import BARGAIN, FAIL, Haggled, asking, if_you_fail, offers, settle
from rules.caches import SOME
from rules.d6.character import Game
from rules.d6.rulebook import Rulebook
from rules.d6.vitals import set_pool
from rules.events import Ruled
from rules.market import Market, losing_coin, open_market, suffering
from rules.names import counted, title
from rules.prompts import Option, Procedure, Prompt
from rules.rulebook import Moment
from rules.world import Cost, Stakes

KINDS = ("stamina", "condition", "health", "coin", "item", "relationship", "clock")
_LOSSES = {
    "stamina": ("Wear yourself out over it", "You wore yourself out."),
    "health": ("Force it, and get hurt", "You forced it, and got hurt."),
}


def market_for(
    game: Game, stakes: Stakes, track: str, moment: Moment, present: Collection[str]
) -> Market:
    hero, rules = game.hero, game.rulebook.bargain
    has_stamina, has_health = hero.stamina >= rules.stamina, hero.health > rules.health
    goods = _goods(game.rulebook, track, has_stamina, has_health, tuple(hero.conditions), hero.coin)
    return open_market(game, stakes, goods, rules, moment, present)


def pay_for_partial(game: Game, stakes: Stakes, market: Market) -> Procedure[None]:
    """The success stands, so the player cannot refuse: only choose."""
    price = game.rulebook.bargain.price
    if market.worth < price:
        game.events.append(Ruled("There is nothing that I can take for it, so this one is free."))
        return
    question = f"You manage it, but it will cost you something of weight {price}."
    yield from _haggle(game, stakes, market, price, question, ())


def buy_near_miss(game: Game, stakes: Stakes, market: Market, short: int) -> Procedure[bool]:
    price = short * game.rulebook.bargain.miss_price

    def question() -> str:
        have = f"You can have it anyway, for a cost of weight {price}."
        return f"You are {counted(short, 'success')} short. {have}{if_you_fail(stakes.risk())}"

    return (yield from _haggle(game, stakes, market, price, question, (FAIL,)))


def _haggle(
    game: Game,
    stakes: Stakes,
    market: Market,
    price: int,
    question: str | Callable[[], str],
    way_out: tuple[Option, ...],
) -> Procedure[bool]:
    game.events.append(Haggled())
    options = offers(market, price)
    prompt = Prompt(
        BARGAIN,
        way_out + options,
        question=question,
        advice=options[0].id,
        facts=asking(market, price),
    )
    while (answer := (yield prompt)) != FAIL.id:
        if (yield from settle(game, stakes, market, answer, price)):
            return True
    return False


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

    note = (
        f"-{amount} {title(pool)}" if weight else f"You have not {amount} {title(pool)} to spare."
    )
    text, told = _LOSSES[pool]
    return Cost(pool, pool, text, weight, pay, note, told=told)


def _conditions(rulebook: Rulebook, track: str, suffered: tuple[str, ...]) -> Iterable[Cost]:
    for name, rule in rulebook.conditions.items():
        if rule.weight and track in rule.hinders:
            yield suffering(name, rule, already=name in suffered)
