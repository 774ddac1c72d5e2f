"""The part of a rulebook that every game has."""

from collections.abc import Mapping
from typing import Annotated

from attrs import Factory, frozen

from rules.schema import Amount, Between, Positive, Weight, ref
from rules.sheet import Item, Profile


@frozen(kw_only=True, eq=False)
class PeopleRules:
    most: Amount = 0  # a relationship runs from minus this to this
    weight: Weight = 0  # of a step of it in a bargain
    sways_at: Amount = 0


@frozen(kw_only=True, eq=False)
class Ideas:
    """Suggestions for a new hero."""

    names: tuple[str, ...] = ()
    drives: Mapping[str, tuple[str, ...]] = Factory(dict)


@frozen(kw_only=True, eq=False)
class CommonCondition:
    text: str
    advantage: tuple[str, ...] = ()  # the rolls that it helps
    takes_out: bool = False
    weight: Weight = 0  # in a bargain


@frozen(kw_only=True, eq=False)
class CommonBargainRules:
    wear: Amount  # the weight that a kind of cost loses each time it is paid, until a full rest
    kinds: tuple[Annotated[str, ref("kind of cost")], ...]
    coin_weight: Weight
    coin_percent: Annotated[int, Between(0, 100)]
    coin_least: Positive


@frozen(kw_only=True, eq=False)
class CommonRulebook:
    """A ruleset adds its own tables, and may narrow the last three to its own classes."""

    drives: tuple[Annotated[str, ref("kind of drive")], ...] = ()
    clock_weight: Weight = 2  # of a tick, in a bargain
    people: PeopleRules = PeopleRules()
    ideas: Ideas = Ideas()
    morale: Mapping[str, Amount] = Factory(dict)
    conditions: Mapping[str, CommonCondition] = Factory(dict)
    items: Mapping[str, Item] = Factory(dict)
    foes: Mapping[str, Profile] = Factory(dict)
