"""The functions that every adventure has, whatever its ruleset, and the counts that they read."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Protocol

from rules import inventory, people
from rules.names import fold
from rules.schema import Field, Function, ref
from solo.script.roll import DiceSpec, roll

ITEM, PERSON = ref("item"), ref("person")
ANYONE = ref("person", "foe")


class Game(Protocol):
    """What these functions need of the story's state."""

    def count(self, key: str) -> int: ...


def paid_key(cost: str) -> str:
    """Costs with one id are one cost, wherever each was written."""
    return f"paid:{fold(cost)}"


def _times(game: Game, place: str) -> int:
    return game.count(fold(place))


FIELDS: Mapping[str, Field] = {
    "name": Field(str, attrgetter("hero.name")),
    "coin": Field(int, attrgetter("hero.coin"), inventory.set_coin),
    "xp": Field(int, attrgetter("hero.xp"), inventory.set_xp),
}

FUNCTIONS: Mapping[str, Function] = {
    "visits": Function(_times, (ref("scene"),), "visits('bridge')", gives=int),
    "chose": Function(_times, (ref("choice"),), "chose('bridge.climb')", gives=int),
    "has": Function(inventory.has, (ITEM,), "has('rope')", gives=int),
    "paid": Function(
        lambda game, cost: game.count(paid_key(cost)), (ref("cost"),), "paid('seen')", gives=int
    ),
    "along": Function(people.along, (PERSON,), "along('ada')", gives=bool),
    "roll": Function(roll, (DiceSpec,), "roll('2d6+1')", gives=int, asks=True),
    "give": Function(inventory.give, (ITEM, int), "give('rope') or give('arrow', 5)", optional=1),
    "take": Function(inventory.take, (ITEM, int), "take('rope') or take('arrow', 5)", optional=1),
    "join": Function(people.join, (PERSON,), "join('ada')"),
    "part": Function(people.part, (PERSON,), "part('ada')"),
    "relationship": Function(people.relationship, (ANYONE,), "relationship('ada')", gives=int),
    "relate": Function(people.relate, (ANYONE, int), "relate('ada', 1)"),
    "tagged": Function(people.tagged, (ANYONE, str), "tagged('ada', 'indebted')", gives=bool),
    "tag": Function(people.tag, (ANYONE, str), "tag('ada', 'indebted')"),
    "untag": Function(people.untag, (ANYONE, str), "untag('ada', 'indebted')"),
}
