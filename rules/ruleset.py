"""The Ruleset protocol, which is all that the rest of Solo knows of a game."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

from attrs import Factory

from rules.builder import HeroTable, Workshop
from rules.classes import readonly
from rules.events import Words
from rules.fight_terms import FightEnd, FightTerms
from rules.prompts import Fault, Preview, Procedure, Refused
from rules.questions import Chances, Question
from rules.schema import Field, Flaw, Function
from rules.sheet import Drive, Item, Profile, Sheet
from rules.world import Stakes, World


class Result(StrEnum):
    """How a check came out. Each value is the key of the outcome that a writer gives it."""

    CRITICAL_FAILURE = "critical_failure"
    FAILURE = "failure"
    PARTIAL = "partial"
    SUCCESS = "success"
    CRITICAL_SUCCESS = "critical_success"

    @property
    def spoken(self) -> str:
        return "partial success" if self is PARTIAL else self.replace("_", " ")


# Plain names, because looking up a member of an enum is slow enough to show in a bot's rate.
CRITICAL_FAILURE, FAILURE, PARTIAL, SUCCESS, CRITICAL_SUCCESS = Result
PASSES = (SUCCESS, PARTIAL, CRITICAL_SUCCESS)


@readonly(kw_only=True)
class Declarations:
    """The classes that the ruleset's parts of a file are read into. See `rules.schema`."""

    rulebook: type
    check: type
    hero: type[Profile] = Profile
    foe: type[Profile] = Profile
    item: type[Item] = Item
    fight: type = FightTerms
    sheet: type[Sheet] = Sheet
    # Kinds of name that any sheet defines by using one as a key of this table.
    named_by_sheets: Mapping[str, str] = Factory(dict)
    # Tables of the ruleset's own, such as `[gift.ID]`: each adds to a table of the rulebook.
    extends: Mapping[str, tuple[str, type]] = Factory(dict)


@readonly
class Command:
    """Something that the player can do at any choice. Each function takes the World."""

    help: str
    refusal: Callable[[Any], str | None]
    run: Callable[[Any], Procedure[None] | None]


WATCHED = {  # in any game
    "critical_success": "critical success",
    "critical_failure": "critical failure",
    "partial": "partial success",
    "paid": "success at a cost",
    "time_shifted": "played flashbacks",
    "condition_gained": "Conditions",
    "rested": "rests",
    "fought": "fights",
}


class Summary(NamedTuple):
    """How a check went, for statistics."""

    result: str
    by_dice: bool  # it passed with nothing spent after the roll
    odds: float  # the chance of that
    features: tuple[str, ...] = ()  # keys of `Ruleset.watched`


class Verdict(Protocol):
    @property
    def result(self) -> Result: ...

    @property
    def summary(self) -> Summary: ...


class Ruleset(Protocol):
    """A game's rules. It holds no state: its numbers come with the World.

    A ruleset that subclasses this must give `declares`, `new_sheet`, `check` and `preview`. For
    the rest, what is here is a game that does without.
    """

    declares: Declarations
    functions: Mapping[str, Function] = MappingProxyType({})
    commands: Mapping[str, Command] = MappingProxyType({})
    questions: Mapping[str, Question] = MappingProxyType({})  # the options of `solo odds`
    # In a check typed at the table, the key for a reason after "+", "-" or "!", for a number ("1")
    # and for a signed one ("+1"). "usual" is the value of "1" if none is given.
    shorthand: Mapping[str, str] = MappingProxyType({})
    resource: str = "Luck"  # the number on the sheet whose earning and spending playtests follow
    # The rules that a playtest looks out for, by kind of event, result or feature of a check.
    watched: Mapping[str, str] = MappingProxyType({})

    def new_sheet(self, rulebook: Any, profile: Any, /) -> Sheet: ...

    def check(
        self, world: World[Any, Any], check: Any, stakes: Stakes, /
    ) -> Procedure[Verdict]: ...

    def preview(self, world: World[Any, Any], check: Any, /) -> Preview:
        """The odds of a check that has not been made."""

    def names(self, rulebook: Mapping[str, Any], /) -> Mapping[str, Iterable[str]]:
        """The names of each kind that a Ref can refer to, given the rulebook as plain TOML."""
        return {}

    def fields(self, names: Callable[[str], Iterable[str]], /) -> Mapping[str, Field]:
        """What expressions can read as `hero.NAME`, given a way to list the names of a kind."""
        return {}

    def flaws(self, rulebook: Any, profile: Any, custom: bool, /) -> Iterable[Flaw]:
        """What makes a hero or foe illegal. A `custom` hero is one that a player brought."""
        return ()

    def refit(self, world: World[Any, Any], /) -> None:
        """Bring a restored hero within limits that an edit may have lowered."""
        return

    def could_pass(self, rulebook: Any, sheet: Any, check: Any, /) -> bool:
        """False only if this hero can never succeed, whatever they roll or spend."""
        return True

    def gate(self, rulebook: Any, check: Any, /) -> Callable[[Any], str | None] | None:
        """For a check that not everyone may try, a function of the World that says why not."""
        return None

    def fight(self, world: World[Any, Any], fight: Any, stakes: Stakes, /) -> Procedure[FightEnd]:
        raise Fault("these rules have no fights")

    def build_hero(self, workshop: Workshop, /) -> Procedure[HeroTable]:
        return {"name": (yield from workshop.name())}

    def carry(self, world: World[Any, Any], /) -> HeroTable:
        """The ruleset's keys for a hero who goes on to another adventure."""
        return {}

    def drive_reward(self, world: World[Any, Any], drive: Drive, /) -> str | None:
        """What playing a drive would earn now, in words."""
        return None

    def play_drive(self, world: World[Any, Any], drive: Drive, /) -> None:
        return

    def flashback_price(self, world: World[Any, Any], effort: int, /) -> tuple[str, bool]:
        """The price of a flashback scene in words, and whether the hero can pay it."""
        return "free", True

    def pay_for_flashback(self, world: World[Any, Any], effort: int, /) -> None:
        return

    def status(self, world: World[Any, Any], /) -> list[str]:
        """The few facts for the status bar, the most urgent first."""
        return []

    def describe(self, world: World[Any, Any], /) -> list[Words]:
        """The ruleset's part of the hero's sheet."""
        return []

    def summary(self, sheet: Any, /) -> dict[str, Any]:
        """The ruleset's part of a character in the JSON face."""
        return {}

    def odds(self, rulebook: Any, asked: Mapping[str, Any], /) -> Chances:
        """Exact odds, given a value for some of `questions`. Raises Refused."""
        raise Refused("These rules have no odds to ask for.")

    def explain(self, rulebook: Any, topic: str, /) -> list[Words]:
        """A rule, with the numbers in force. Raises Refused if there is no such topic."""
        raise Refused("These rules have no topics to look up.")


def common_names(rulebook: Mapping[str, Any]) -> Mapping[str, Iterable[str]]:
    """The names that any rulebook may define, beside those in `Ruleset.names`."""
    kinds = {"kind of drive": "drives", "morale": "morale", "item": "items", "foe": "foes"}
    names = {kind: rulebook.get(key, ()) for kind, key in kinds.items()}
    return names | {"kind of rest": ("short", "full")}
