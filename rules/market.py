"""What could pay for a success: the writer's costs, the hero's goods, and what each weighs."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain

from attrs import evolve, frozen

from rules.caches import MANY, SOME
from rules.conditions import inflict
from rules.inventory import item_name, set_coin, take
from rules.names import title
from rules.people import goodwill
from rules.rulebook import CommonBargainRules, CommonCondition, Moment
from rules.sheet import Item
from rules.world import AnyWorld, Cost, Stakes

WRITTEN = "written"  # the kind of a writer's cost, whose weight never wears down

# For free play, where no writer has named any.
OWN_COST = Cost("own", "own", "Name a cost in your own words", 3, lambda _: None)


@frozen(eq=False)
class Market:
    """All that could pay for one success."""

    written: tuple[Cost, ...]
    goods: tuple[Cost, ...]  # what the hero has, in the order in which the referee would ask
    worth: int  # the highest price that could be met
    wish: int = 0  # added to the price of an offer that has none of the writer's costs

    def owed(self, offer: Sequence[Cost], price: int) -> int:
        """What `offer` leaves unpaid."""
        as_wished = any(cost.kind == WRITTEN for cost in offer)
        return price + (0 if as_wished else self.wish) - weight_of(offer)

    def built_on(self, offer: Sequence[Cost], price: int) -> list[Cost]:
        """`offer` with the lightest one thing that makes it enough, or else with several."""
        goods = [c for c in self.goods if c.weight and c not in offer and c.kind != OWN_COST.kind]
        if enough := [cost for cost in goods if cost.weight >= self.owed(offer, price)]:
            return self.needed([*offer, min(enough, key=lambda cost: cost.weight)], price)
        written = [cost for cost in self.written if cost not in offer]
        return self.needed([*offer, *written, *goods], price)

    def needed(self, offer: Sequence[Cost], price: int) -> list[Cost]:
        """`offer` less each thing, latest first, without which it still meets the price."""
        kept = list(offer)
        for cost in reversed(offer):
            if self.owed(rest := [other for other in kept if other is not cost], price) <= 0:
                kept = rest
        return kept


def open_market(
    world: AnyWorld,
    stakes: Stakes,
    goods: tuple[Cost, ...],
    rules: CommonBargainRules,
    moment: Moment,
    present: Collection[str] = (),
) -> Market:
    """The writer's costs and, if allowed, such `goods` and belongings as fit the moment."""
    hero = world.hero
    goods += stakes.goods()
    if hero.party or present:
        goods += goodwill(world, present if moment is Moment.DEALING else ())
    if hero.items:
        items = [(name, world.rulebook.items[name]) for name in hero.items]
        goods += tuple(
            [
                _giving_up(name, item, item_name(world, name))
                for name, item in items
                if not item.keep
            ]
        )
    worn = tuple(hero.paid_since_rest.items())
    return _market(stakes.costs(), goods if stakes.counter else (), worn, rules, moment)


@lru_cache(MANY)
def _market(
    written: tuple[Cost, ...],
    goods: tuple[Cost, ...],
    worn: tuple[tuple[str, int], ...],
    rules: CommonBargainRules,
    moment: Moment,
) -> Market:
    taken = {f"item:{item}" for cost in written for item in cost.takes}  # none is paid twice
    times_paid = dict(worn)
    fitting = [kind for kind in rules.kinds if kind in rules.fits.get(moment, rules.kinds)]
    by_kind: dict[str, list[Cost]] = {kind: [] for kind in (*fitting, OWN_COST.kind)}
    for cost in goods:
        if cost.kind in by_kind and cost.id not in taken:
            by_kind[cost.kind].append(_worn_down(cost, rules.wear * times_paid.get(cost.kind, 0)))
    if weighed := tuple(chain(*by_kind.values())):
        return Market(written, weighed, weight_of(written + weighed), rules.wish if written else 0)
    return Market(written, (), max((cost.weight for cost in written), default=0))


def weight_of(costs: Iterable[Cost]) -> int:
    return sum([cost.weight for cost in costs])


@lru_cache(SOME)
def losing_coin(purse: int, rules: CommonBargainRules) -> tuple[Cost, ...]:
    """A share of the purse, if there is one, so that it hurts the rich as much as the poor."""
    share = max(rules.coin_least, -(-purse * rules.coin_percent // 100))
    weight, note = rules.coin_weight, ""
    if share > purse:
        share, weight, note = purse, 0, f"Less than {rules.coin_least} coin would not hurt."

    def pay(world: AnyWorld) -> None:
        set_coin(world, world.hero.coin - share)

    text, told = f"Sweeten it with {share} coin", f"You bought your way with {share} coin."
    return (Cost("coin", "coin", text, weight, pay, note, told=told),) if purse else ()


def suffering(condition: str, rule: CommonCondition, *, already: bool, lasts: bool = True) -> Cost:
    name, pay = title(condition), partial(inflict, condition=condition)
    until = ", until a full rest" if lasts else ""
    note = f"You are {name} already." if already else f"{name}: {rule.text}{until}"
    text, told = rule.offer or f"Become {name}", rule.told or f"You were left {name}."
    weight = 0 if already else rule.weight
    return Cost(f"condition:{condition}", "condition", text, weight, pay, note, told=told)


@lru_cache(SOME)
def _giving_up(item_id: str, item: Item, name: str) -> Cost:
    note = "" if item.weight else "You would never miss it."
    pay = partial(take, item=item_id)
    text, told = f"Give up {name}", f"You gave up {name}."
    return Cost(f"item:{item_id}", "item", text, item.weight, pay, note, told=told)


@lru_cache(SOME)
def _worn_down(cost: Cost, by: int) -> Cost:
    if not by or not cost.weight:
        return cost
    if by < cost.weight:
        return evolve(cost, weight=cost.weight - by)
    return evolve(cost, weight=0, note="You have paid that way too often since a full rest.")
