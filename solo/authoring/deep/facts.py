"""The parts of a game's state that a script can read or change."""

from enum import Enum, auto
from typing import NamedTuple

from solo.adventure.lore import known
from solo.story.state import State


class Kind(Enum):
    VARIABLE = auto()
    COUNT = auto()  # of visits, choices, or costs paid
    VISITS = auto()  # all of those, which text that varies goes by
    CLOCK = auto()
    TABLE = auto()  # the text that it gives
    ITEM = auto()
    COIN = auto()
    COMPANION = auto()
    KNOWN = auto()  # a fact that the player can discover
    TAGGED = auto()  # how many with a tag they have
    SHEET = auto()  # anything else about the hero


ON_THE_SHEET = (Kind.ITEM, Kind.COIN, Kind.COMPANION, Kind.SHEET)


class Fact(NamedTuple):
    kind: Kind
    name: str = ""

    def value(self, state: State) -> int | str:
        """A table, and the rest of the sheet, have no one value."""
        name, hero = self.name, state.hero
        match self.kind:
            case Kind.VARIABLE:
                return state.vars[name]
            case Kind.COUNT:
                return state.count(name)
            case Kind.VISITS:  # only throws and costs have a colon
                return repr(sorted(each for each in state.counts.items() if ":" not in each[0]))
            case Kind.CLOCK:
                return f"{state.ticks.get(name, 0)} {name in state.rung}"
            case Kind.ITEM:
                return hero.items.get(name, 0)
            case Kind.COIN:
                return hero.coin
            case Kind.COMPANION:
                return name in hero.party
            case Kind.KNOWN:
                return name in hero.facts
            case Kind.TAGGED:
                return known(state, name)
        return ""

    def suppose(self, state: State, value: int | str) -> None:
        """Give a variable, a count, an item or the purse this value, in a copy of a state."""
        match self.kind, value:
            case Kind.VARIABLE, _:
                state.vars[self.name] = value
            case Kind.COUNT, int(number):
                state.counts[self.name] = number
            case Kind.ITEM, int(number):
                state.hero.items[self.name] = number
            case Kind.COIN, int(number):
                state.hero.coin = number


SHEET, COIN, VISITS = Fact(Kind.SHEET), Fact(Kind.COIN), Fact(Kind.VISITS)
WINDFALL = Fact(Kind.SHEET, "anything")  # what a ruleset's own effect might change
