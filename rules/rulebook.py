"""The part of a rulebook that every game has."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import Annotated, TypeAlias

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
    drives: Mapping[str, tuple[str, ...]] = MappingProxyType({})


@frozen(kw_only=True, eq=False)
class CommonCondition:
    text: str
    advantage: tuple[str, ...] = ()  # the rolls that it helps
    takes_out: bool = False
    weight: Weight = 0  # in a bargain
    offer: str = ""  # what the hero does to come by it there, as an order
    told: str = ""  # and a sentence that looks back on that


class Moment(StrEnum):
    """What sort of roll a cost is being paid for."""

    PHYSICAL = "physical"
    MENTAL = "mental"
    DEALING = "dealing"  # with someone who could take coin or think less of the hero
    BLOW = "blow"


_Kinds: TypeAlias = tuple[Annotated[str, ref("kind of cost")], ...]


@frozen(kw_only=True, eq=False)
class CommonBargainRules:
    wear: Amount  # the weight that a kind of cost loses each time it is paid, until a full rest
    kinds: _Kinds
    fits: Mapping[Moment, _Kinds] = Factory(dict)  # any kind fits a moment that is left out
    dealings: tuple[str, ...] = ()  # the rolls that are one
    wish: Amount = 0  # what is added to the price for passing over the writer's costs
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

    def reads_tag(self, tag: str) -> bool:
        """Whether any rule turns on a person's having this Tag."""
        return False
