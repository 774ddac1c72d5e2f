"""Haggling over the price of a success: the offers, the player's counter, and paying."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from attrs import define, evolve, field

from rules.caches import MANY, SOME
from rules.events import Event, Ruled, Voice, Words
from rules.market import OWN_COST, WRITTEN, Market, weight_of
from rules.names import listed, sentence
from rules.prompts import Facts, Option, Procedure, Prompt, ask
from rules.world import AnyWorld, Cost, Stakes

BARGAIN = "bargain"
COUNTER = "counter"
REFEREES_OFFER = "cost:offer"

FAIL = Option("fail", "Accept the failure")
WITHDRAW = Option("back", "Withdraw the offer")


class Wager(NamedTuple):
    """What hangs on a roll that the story has no words for, such as a blow."""

    prize: str  # "a hit of Impact 1"
    risk: str


@define(eq=False)
class Paid(Event):
    kind = "paid"
    cost: str
    weight: int
    first: bool  # of the things that were paid together
    text: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        if self.text:
            yield Words(Voice.LOSS, self.text)


@define(eq=False)
class Haggled(Event):
    """A bargain was opened. Its prompt does the talking."""

    kind = "haggled"

    def words(self) -> Iterable[Words]:
        return ()


@lru_cache(MANY)
def offers(market: Market, price: int) -> tuple[Option, ...]:
    """The writer's costs that are heavy enough or else the referee's own, then `counter`."""
    options = [_option(cost) for cost in market.written if cost.weight >= price]
    if not options and market.owed(offer := _referees_offer(market, price), price) <= 0:
        options.append(_joint_option(offer))
    own = [cost for cost in market.goods if cost.kind == OWN_COST.kind]
    options += [_option(cost) for cost in own if market.owed([cost], price) <= 0]
    if market.goods:
        note = f"it must weigh {price + market.wish}" if market.wish else ""
        options.append(Option(COUNTER, "Offer something else", note=note))
    return tuple(options)


@lru_cache(MANY)
def asking(market: Market, price: int) -> Facts:
    """The price, and each thing that the referee's own offer would take."""
    offered = any(option.id == REFEREES_OFFER for option in offers(market, price))
    taken = _referees_offer(market, price) if offered else ()
    return {"price": price, **{cost.id: 1 for cost in taken}}


def settle(
    world: AnyWorld, stakes: Stakes, market: Market, option: str, price: int
) -> Procedure[bool]:
    """Act on one of the `offers`, and say whether the price was paid."""
    if option == COUNTER:
        offer = yield from _counter(world, market, price)
    elif option == REFEREES_OFFER and all(cost.id != option for cost in market.written):
        offer = _referees_offer(market, price)
    else:
        offer = [cost for cost in market.written + market.goods if cost.id == option]
    for number, cost in enumerate(offer):
        if cost.kind == OWN_COST.kind:
            words = yield ask("What does it cost you? Make it hurt, and make it last.")
            cost = evolve(cost, text=words, told=sentence(words))
        world.events.append(Paid(cost.id, cost.weight, number == 0, _as_it_happens(cost)))
        yield from _pay(world, stakes, cost)
    return bool(offer)


def if_you_fail(risk: str) -> str:
    """The end of a bargain's question."""
    return f" If you fail: {sentence(risk) if risk[0].isupper() else f'{risk}.'}" if risk else ""


@lru_cache(MANY)
def _referees_offer(market: Market, price: int) -> Sequence[Cost]:
    """It starts from the heaviest of the writer's costs, since those are what the referee wants."""
    wanted = sorted(market.written, key=lambda cost: -cost.weight)[:1]
    return tuple(market.built_on(wanted, price))


def _counter(world: AnyWorld, market: Market, price: int) -> Procedure[Sequence[Cost]]:
    """The player adds one thing at a time, or takes the referee's proposal, or backs out."""
    unoffered = {cost.id: cost for cost in market.written + market.goods}
    offer: list[Cost] = []
    while market.owed(offer, price) > 0:
        options = [*map(_option, unoffered.values()), WITHDRAW]
        proposal = market.built_on(offer, price) if offer else []
        if proposal and market.owed(proposal, price) <= 0 and REFEREES_OFFER not in unoffered:
            options.insert(0, _joint_option(proposal))
        question = partial(_what_is_wanted, market, offer, proposal, price)
        facts = {"wanted": market.owed(offer, price), **{cost.id: 1 for cost in offer}}
        offered = [*map(_option, offer)]
        answer = yield Prompt(
            COUNTER, options, question=question, advice=WITHDRAW.id, facts=facts, offered=offered
        )
        if answer == WITHDRAW.id:
            return []
        offer = [*offer, unoffered.pop(answer)] if answer in unoffered else proposal
    taken = market.needed(offer[::-1], price)[::-1]
    if len(taken) < len(offer):
        world.events.append(Ruled("That is more than I asked. I will take only what I need."))
    else:
        world.events.append(Ruled("That will hurt enough. Done."))
    return taken


def _what_is_wanted(market: Market, offer: list[Cost], proposal: list[Cost], price: int) -> str:
    owed = market.owed(offer, price)
    if not offer:
        if market.wish:
            return f"I have said what I want. Without it, your offer must weigh {owed} in all."
        return f"Make me an offer, then. It must weigh {owed} in all."
    weight, added = weight_of(offer), [cost for cost in proposal if cost not in offer]
    wish = " without what I asked for" if weight + owed > price else ""
    short = f"That weighs {weight}, and{wish} I want {weight + owed}."
    if market.owed(proposal, price) > 0:
        return f"{short} What else?"
    if any(cost.kind == WRITTEN for cost in added):
        return f"{short} Nothing else that you have would make it up, so I propose this."
    return f"{short} This is the least that would make up the other {owed}."


def _as_it_happens(cost: Cost) -> str:
    if cost.tells_itself:
        return ""
    if cost.kind in (WRITTEN, OWN_COST.kind):  # words that may not be an order
        return cost.told or f"The price: {sentence(cost.text)}"
    return f"You {_lowered(cost.text)}."


def _pay(world: AnyWorld, stakes: Stakes, cost: Cost) -> Procedure[None]:
    hero = world.hero
    hero.costs[cost.text] = hero.costs.get(cost.text, 0) + 1
    if cost.told:
        hero.costs_told[cost.text] = cost.told
    if cost.kind != WRITTEN:
        hero.paid_since_rest[cost.kind] = hero.paid_since_rest.get(cost.kind, 0) + 1
    world.paying_cost = True
    try:
        yield from (cost.pay(world) or ()) if cost.pay else stakes.pay(cost)
    finally:
        world.paying_cost = False


@lru_cache(SOME)
def _option(cost: Cost) -> Option:
    if not cost.weight:
        return Option(cost.id, cost.text, locked=cost.note or "That would not hurt.")
    return evolve(_joint_option([cost]), id=cost.id)


def _joint_option(offer: Sequence[Cost]) -> Option:
    first, *rest = (cost.text for cost in offer)
    notes = [f"weight {weight_of(offer)}", *(cost.note for cost in offer if cost.note)]
    text = listed([first, *map(_lowered, rest)])
    return Option(REFEREES_OFFER, text, note="; ".join(notes), weight=weight_of(offer))


def _lowered(text: str) -> str:
    return text[:1].lower() + text[1:]
