"""Haggling over the price of a success: the offers, the player's counter, and paying."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain

from attrs import define, evolve, field, frozen

from rules.caches import MANY, SOME
from rules.conditions import inflict
from rules.events import Event, Ruled, Voice, Words
from rules.inventory import set_coin, take
from rules.names import listed, title
from rules.people import goodwill
from rules.prompts import Option, Procedure, Prompt, ask
from rules.rulebook import CommonBargainRules
from rules.sheet import Item
from rules.world import AnyWorld, Cost, Stakes

BARGAIN = "bargain"
COUNTER = "counter"
REFEREES_OFFER = "cost:offer"
WRITTEN = "written"  # the kind of a writer's cost, whose weight never wears down

# For free play, where no writer has named any.
OWN_COST = Cost("own", "own", "Name a cost in your own words", 3, lambda _: None)

_OFFER_ANOTHER = Option(COUNTER, "Offer something else")
_WITHDRAW = Option("back", "Withdraw the offer")


@define(eq=False)
class Paid(Event):
    kind = "paid"
    cost: str
    weight: int
    first: bool  # of the things that were paid together
    text: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        yield Words(Voice.LOSS, f"Cost paid: {self.text}")


@define(eq=False)
class Haggled(Event):
    """A bargain was opened. Its prompt does the talking."""

    kind = "haggled"

    def words(self) -> Iterable[Words]:
        return ()


@frozen(eq=False)
class Market:
    """All that could pay for one success."""

    written: tuple[Cost, ...]
    goods: tuple[Cost, ...]  # what the hero has, in the order in which the referee would ask
    worth: int  # the highest price that could be met

    def settle(self, world: AnyWorld, stakes: Stakes, option: str, price: int) -> Procedure[bool]:
        """Act on one of its `offers`, and say whether the price was paid."""
        if option == COUNTER:
            offer = yield from self._counter(world, price)
        else:
            offer = _accepted(self, option, price)
        for number, cost in enumerate(offer):
            if cost.kind == OWN_COST.kind:
                words = yield ask("What does it cost you? Make it hurt, and make it last.")
                cost = evolve(cost, text=words)
            world.events.append(Paid(cost.id, cost.weight, number == 0, cost.text))
            yield from _pay(world, stakes, cost)
        return bool(offer)

    def _counter(self, world: AnyWorld, price: int) -> Procedure[Sequence[Cost]]:
        """The player adds one thing at a time, until it is enough or they back out."""
        unoffered = {cost.id: cost for cost in self.written + self.goods}
        offer: list[Cost] = []
        question = f"Make me an offer, then. It must weigh {price} in all."
        while (weight := _weight(offer)) < price:
            if offer:
                question = (
                    f"That is a start, but it weighs {weight} and I asked for {price}. "
                    f"I want {price - weight} more. What else?"
                )
            options = [*map(_option, unoffered.values()), _WITHDRAW]
            answer = yield Prompt(COUNTER, options, question=question, advice=_WITHDRAW.id)
            if answer == _WITHDRAW.id:
                return []
            offer.append(unoffered.pop(answer))
        taken = _no_more_than_needed(offer, price)
        if len(taken) < len(offer):
            world.events.append(Ruled("That is more than I asked. I will take only what I need."))
        else:
            world.events.append(Ruled("That will hurt enough. Done."))
        return taken


@lru_cache(MANY)
def offers(market: Market, price: int) -> tuple[Option, ...]:
    """The writer's costs that are heavy enough or else the referee's own, then `counter`."""
    options = [_option(cost) for cost in market.written if cost.weight >= price]
    offer = _referees_offer(market, price)
    options = options or ([_joint_option(offer)] if _weight(offer) >= price else [])
    own = [cost for cost in market.goods if cost.kind == OWN_COST.kind]
    options += [_option(cost) for cost in own if cost.weight >= price]
    return (*options, _OFFER_ANOTHER) if market.goods else tuple(options)


@lru_cache(MANY)
def _accepted(market: Market, option: str, price: int) -> tuple[Cost, ...]:
    chosen = {cost.id: cost for cost in market.written + market.goods}.get(option)
    return (chosen,) if chosen and chosen.weight >= price else _referees_offer(market, price)


def _referees_offer(market: Market, price: int) -> tuple[Cost, ...]:
    """The lightest one thing that meets the price, or else a few that do together."""
    goods = [cost for cost in market.goods if cost.kind != OWN_COST.kind]
    if enough := [cost for cost in goods if cost.weight >= price]:
        return (min(enough, key=lambda cost: cost.weight),)
    return tuple(_no_more_than_needed([*market.written, *goods][::-1], price)[::-1])


def open_market(
    world: AnyWorld,
    stakes: Stakes,
    goods: tuple[Cost, ...],
    rules: CommonBargainRules,
    present: Collection[str] = (),
) -> Market:
    """The writer's costs and, if allowed, the `goods` and belongings of the rules' kinds."""
    hero = world.hero
    goods += stakes.goods()
    if hero.party or present:
        goods += goodwill(world, present)
    if hero.items:
        items = [(name, world.rulebook.items[name]) for name in hero.items]
        goods += tuple([_giving_up(name, item) for name, item in items if not item.keep])
    worn = tuple(hero.paid_since_rest.items())
    return _market(stakes.costs(), goods if stakes.counter else (), worn, rules)


@lru_cache(MANY)
def _market(
    written: tuple[Cost, ...],
    goods: tuple[Cost, ...],
    worn: tuple[tuple[str, int], ...],
    rules: CommonBargainRules,
) -> Market:
    taken = {f"item:{item}" for cost in written for item in cost.takes}  # none is paid twice
    times_paid = dict(worn)
    by_kind: dict[str, list[Cost]] = {kind: [] for kind in (*rules.kinds, OWN_COST.kind)}
    for cost in goods:
        if cost.kind in by_kind and cost.id not in taken:
            by_kind[cost.kind].append(_worn_down(cost, rules.wear * times_paid.get(cost.kind, 0)))
    weighed = tuple(chain(*by_kind.values()))
    if weighed:
        return Market(written, weighed, _weight(written + weighed))
    return Market(written, (), max((cost.weight for cost in written), default=0))


@lru_cache(SOME)
def losing_coin(purse: int, rules: CommonBargainRules) -> tuple[Cost, ...]:
    """A share of the purse, if there is one, so that it hurts the rich as much as the poor."""
    share = max(rules.coin_least, -(-purse * rules.coin_percent // 100))
    weight, note = rules.coin_weight, ""
    if share > purse:
        share, weight, note = purse, 0, f"Less than {rules.coin_least} coin would not hurt."

    def pay(world: AnyWorld) -> None:
        set_coin(world, world.hero.coin - share)

    return (Cost("coin", "coin", f"Lose {share} coin", weight, pay, note),) if purse else ()


def suffering(condition: str, effect: str, weight: int, *, already: bool) -> Cost:
    name, pay = title(condition), partial(inflict, condition=condition)
    note = f"You are {name} already." if already else f"{effect}, until a full rest"
    weight = 0 if already else weight
    return Cost(f"condition:{condition}", "condition", f"Become {name}", weight, pay, note)


@lru_cache(SOME)
def _giving_up(item_id: str, item: Item) -> Cost:
    note = "" if item.weight else "You would never miss it."
    pay = partial(take, item=item_id)
    return Cost(f"item:{item_id}", "item", f"Give up {item.name}", item.weight, pay, note)


@lru_cache(SOME)
def _worn_down(cost: Cost, by: int) -> Cost:
    if not by or not cost.weight:
        return cost
    if by < cost.weight:
        return evolve(cost, weight=cost.weight - by)
    return evolve(cost, weight=0, note="You have paid that way too often since a full rest.")


def _pay(world: AnyWorld, stakes: Stakes, cost: Cost) -> Procedure[None]:
    hero = world.hero
    hero.costs[cost.text] = hero.costs.get(cost.text, 0) + 1
    if cost.kind != WRITTEN:
        hero.paid_since_rest[cost.kind] = hero.paid_since_rest.get(cost.kind, 0) + 1
    world.paying = True
    try:
        yield from (cost.pay(world) or ()) if cost.pay else stakes.pay(cost)
    finally:
        world.paying = False


def _weight(costs: Iterable[Cost]) -> int:
    return sum([cost.weight for cost in costs])


def _no_more_than_needed(offer: list[Cost], price: int) -> list[Cost]:
    """`offer` less each thing, earliest first, without which it still meets the price."""
    spare = _weight(offer) - price
    needed = []
    for cost in offer:
        if cost.weight <= spare:
            spare -= cost.weight
        else:
            needed.append(cost)
    return needed


@lru_cache(SOME)
def _option(cost: Cost) -> Option:
    if not cost.weight:
        return Option(cost.id, cost.text, locked=cost.note or "That would not hurt.")
    return evolve(_joint_option([cost]), id=cost.id)


def _joint_option(offer: Sequence[Cost]) -> Option:
    first, *rest = (cost.text for cost in offer)
    text = listed([first, *(text[:1].lower() + text[1:] for text in rest)])
    notes = [f"weight {_weight(offer)}", *(cost.note for cost in offer if cost.note)]
    return Option(REFEREES_OFFER, text, note="; ".join(notes))
