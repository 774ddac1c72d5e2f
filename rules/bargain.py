"""Haggling over the price of a success: the offers, the player's counter, and paying."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from attrs import define, field

from rules.events import Event, Ruled, Voice, Words
from rules.inventory import take
from rules.names import listed
from rules.prompts import Option, Procedure, Prompt
from rules.world import Cost, Stakes, World

BARGAIN = "bargain"
COUNTER = "counter"
REFEREES_OFFER = "cost:offer"
BACK = "back"
WRITTEN = "written"  # the kind of a writer's cost, whose weight never wears down


@define
class Paid(Event):
    kind = "paid"
    cost: str
    weight: int
    text: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        yield Words(Voice.LOSS, f"Cost paid: {self.text}")


@define
class Market:
    """All that could pay for one success."""

    world: World[Any, Any]
    written: list[Cost]
    goods: list[Cost]  # what the hero has, in the order in which the referee would ask for it

    @property
    def worth(self) -> int:
        """The highest price that could be met."""
        if not self.goods:
            return max((cost.weight for cost in self.written), default=0)
        return _weight(self.written) + _weight(self.goods)

    def options(self, price: int) -> list[Option]:
        """The writer's costs that are heavy enough or else the referee's own, then `counter`."""
        if price > self.worth:
            return []
        options = [_option(cost) for cost in self.written if cost.weight >= price]
        if not options:
            offer = self._referees_offer(price)
            note = "; ".join(filter(None, [f"weight {_weight(offer)}", *(c.note for c in offer)]))
            options.append(Option(REFEREES_OFFER, _together(offer), note=note))
        if self.goods:
            options.append(Option(COUNTER, "Offer something else"))
        return options

    def settle(self, option: str, price: int) -> Procedure[bool]:
        """Act on one of `options`, and say whether the price was paid."""
        if option == COUNTER:
            offer = yield from self._counter(price)
        else:
            chosen = [cost for cost in self.written if cost.id == option and cost.weight >= price]
            offer = chosen or self._referees_offer(price)
        for cost in offer:
            yield from self._pay(cost)
        return bool(offer)

    def _referees_offer(self, price: int) -> list[Cost]:
        """The lightest one thing that meets the price, or else a few that do together."""
        if enough := [cost for cost in self.goods if cost.weight >= price]:
            return [min(enough, key=lambda cost: cost.weight)]
        everything = self.written + self.goods
        return _no_more_than_needed(everything[::-1], price)[::-1]

    def _counter(self, price: int) -> Procedure[list[Cost]]:
        """The player adds one thing at a time, until it is enough or they back out."""
        unoffered = {cost.id: cost for cost in self.written + self.goods}
        offer: list[Cost] = []
        question = f"Make me an offer, then. It must weigh {price} in all."
        while _weight(offer) < price:
            options = [*map(_option, unoffered.values()), Option(BACK, "Withdraw the offer")]
            answer = yield Prompt(COUNTER, options, question=question)
            if answer == BACK:
                return []
            offer.append(unoffered.pop(answer))
            question = (
                f"That is a start, but it weighs {_weight(offer)} and I asked for {price}. "
                f"I want {price - _weight(offer)} more. What else?"
            )
        taken = _no_more_than_needed(offer, price)
        if len(taken) < len(offer):
            verdict = "That is more than I asked. I will take only what covers the price."
        else:
            verdict = "That will hurt enough. Done."
        self.world.events.append(Ruled(verdict))
        return taken

    def _pay(self, cost: Cost) -> Procedure[None]:
        world, hero = self.world, self.world.hero
        world.events.append(Paid(cost.id, cost.weight, cost.text))
        hero.costs[cost.text] = hero.costs.get(cost.text, 0) + 1
        if cost.kind != WRITTEN:
            hero.paid_since_rest[cost.kind] = hero.paid_since_rest.get(cost.kind, 0) + 1
        world.paying = True
        try:
            yield from cost.pay() or ()
        finally:
            world.paying = False


def open_market(
    world: World[Any, Any], stakes: Stakes, goods: Iterable[Cost], wear: int, order: Sequence[str]
) -> Market:
    """Weigh the hero's `goods`: a kind loses `wear` for each time it was paid since a full rest."""
    written = stakes.costs()
    taken = {f"item:{item}" for cost in written for item in cost.takes}  # none is paid twice
    weighed = [c for c in goods if c.kind in order and c.id not in taken] if stakes.counter else []
    for cost in weighed:
        if cost.weight and (worn := wear * world.hero.paid_since_rest.get(cost.kind, 0)):
            cost.weight = max(0, cost.weight - worn)
            if not cost.weight:
                cost.note = "You have paid that way too often since your last full rest."
    weighed.sort(key=lambda cost: order.index(cost.kind))
    return Market(world, written, weighed)


def belongings(world: World[Any, Any]) -> Iterable[Cost]:
    """Each item that the hero could give up."""
    for item_id in world.hero.items:
        item = world.items[item_id]
        if not item.keep:
            note = "" if item.weight else "You would never miss it."
            pay = partial(take, world, item_id)
            yield Cost(f"item:{item_id}", "item", f"Give up {item.name}", item.weight, pay, note)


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


def _option(cost: Cost) -> Option:
    if not cost.weight:
        return Option(cost.id, cost.text, locked=cost.note or "That would not hurt.")
    note = f"; {cost.note}" if cost.note else ""
    return Option(cost.id, cost.text, note=f"weight {cost.weight}{note}")


def _together(offer: list[Cost]) -> str:
    first, *rest = (cost.text for cost in offer)
    return listed([first, *(text[:1].lower() + text[1:] for text in rest)])
