"""The functions that every adventure has, whatever its ruleset, and the counts that they read."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from attrs import define, field

from rules import inventory
from rules.events import Event, Voice, Words
from rules.names import fold, sentence
from rules.schema import Field, Function, ref
from rules.sheet import Sheet
from solo.script.roll import DiceSpec, roll

ITEM, PERSON = ref("item"), ref("person")


class Game(Protocol):
    """What these functions need of the story's state."""

    party: list[str]
    events: list[Event]

    def count(self, key: str) -> int: ...

    def character(self, character_id: str) -> Sheet: ...


@define
class Company(Event):
    kind = "company"
    person: str
    joined: bool
    name: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        if self.joined:
            yield Words(Voice.GAIN, sentence(f"{self.name} is with you"))
        else:
            yield Words(Voice.LOSS, sentence(f"{self.name} is no longer with you"))


def paid_key(cost: str) -> str:
    """Costs with one id are one cost, wherever each was written."""
    return f"paid:{fold(cost)}"


def _join(game: Game, person: str) -> None:
    if person not in game.party:
        game.party.append(person)
        game.events.append(Company(person, True, game.character(person).name))


def _part(game: Game, person: str) -> None:
    if person in game.party:
        game.party.remove(person)
        game.events.append(Company(person, False, game.character(person).name))


def _times(game: Game, place: str) -> int:
    return game.count(fold(place))


FIELDS: Mapping[str, Field] = {"name": Field(str, lambda game: game.hero.name)}

FUNCTIONS: Mapping[str, Function] = {
    "visits": Function(_times, (ref("scene"),), "visits('bridge')", gives=int),
    "chose": Function(_times, (ref("choice"),), "chose('bridge.climb')", gives=int),
    "has": Function(inventory.has, (ITEM,), "has('rope')", gives=int),
    "paid": Function(
        lambda game, cost: game.count(paid_key(cost)), (ref("cost"),), "paid('seen')", gives=int
    ),
    "along": Function(
        lambda game, person: person in game.party, (PERSON,), "along('ada')", gives=bool
    ),
    "roll": Function(roll, (DiceSpec,), "roll('2d6+1')", gives=int, asks=True),
    "give": Function(inventory.give, (ITEM, int), "give('rope') or give('arrow', 5)", optional=1),
    "take": Function(inventory.take, (ITEM, int), "take('rope') or take('arrow', 5)", optional=1),
    "join": Function(_join, (PERSON,), "join('ada')"),
    "part": Function(_part, (PERSON,), "part('ada')"),
}
