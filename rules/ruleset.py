"""The Ruleset protocol, which is all that the rest of Solo knows of a game, and finding one."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

from attrs import Factory, frozen

from rules.builder import HeroTable, Workshop
from rules.events import Words
from rules.fight import FightEnd
from rules.prompts import Preview, Procedure
from rules.schema import Field, Flaw, Function
from rules.sheet import Drive, Item, Profile, Sheet
from rules.world import Stakes, World

DEFAULT = "kaernest"
RULEBOOK = "rulebook.toml"


class Result(StrEnum):
    """How a check came out. Each value is the key of the outcome that a writer gives it."""

    CRITICAL_FAILURE = "critical_failure"
    FAILURE = "failure"
    PARTIAL = "partial"
    SUCCESS = "success"
    CRITICAL_SUCCESS = "critical_success"


@frozen(kw_only=True)
class Declarations:
    """The classes that the ruleset's parts of a file are read into. See `rules.schema`."""

    rulebook: type
    hero: type[Profile]
    foe: type[Profile]
    item: type[Item]
    check: type
    fight: type
    sheet: type[Sheet]
    # Tables of the ruleset's own, such as `[gift.ID]`: each adds to a table of the rulebook.
    extends: Mapping[str, tuple[str, type]] = Factory(dict)


@frozen
class Command:
    """Something that the player can do at any choice. Each function takes the World."""

    help: str
    refusal: Callable[[Any], str | None]
    run: Callable[[Any], Procedure[None] | None]


class Verdict(Protocol):
    @property
    def result(self) -> Result: ...


class Ruleset(Protocol):
    """A game's rules. It holds no state: its numbers come with the World."""

    declares: Declarations
    functions: Mapping[str, Function]
    commands: Mapping[str, Command]

    def names(self, rulebook: Mapping[str, Any], /) -> Mapping[str, Iterable[str]]:
        """The names of each kind that a Ref can refer to, given the rulebook as plain TOML."""

    def fields(self, names: Mapping[str, Iterable[str]], /) -> Mapping[str, Field]:
        """What expressions can read as `hero.NAME`."""

    def flaws(self, rulebook: Any, profile: Any, custom: bool, /) -> Iterable[Flaw]:
        """What makes a hero or foe illegal. A `custom` hero is one that a player brought."""

    def build_hero(self, workshop: Workshop, /) -> Procedure[HeroTable]: ...

    def carry(self, world: World[Any, Any], /) -> HeroTable:
        """The ruleset's keys for a hero who goes on to another adventure."""

    def explain(self, rulebook: Any, topic: str, /) -> list[Words]:
        """A rule, with the numbers in force. Raises Refused if there is no such topic."""

    def new_sheet(self, rulebook: Any, profile: Any, /) -> Sheet: ...

    def check(
        self, world: World[Any, Any], check: Any, stakes: Stakes, /
    ) -> Procedure[Verdict]: ...

    def fight(
        self, world: World[Any, Any], fight: Any, stakes: Stakes, /
    ) -> Procedure[FightEnd]: ...

    def preview(self, world: World[Any, Any], check: Any, /) -> Preview:
        """The odds of a check that has not been made."""

    def gate(self, rulebook: Any, check: Any, /) -> Callable[[Any], str | None] | None:
        """For a check that not everyone may try, a function of the World that says why not."""

    def drive_reward(self, world: World[Any, Any], drive: Drive, /) -> str | None:
        """What playing a drive would earn now, in words."""

    def play_drive(self, world: World[Any, Any], drive: Drive, /) -> None: ...

    def flashback_price(self, world: World[Any, Any], effort: int, /) -> tuple[str, bool]:
        """The price of a flashback scene in words, and whether the hero can pay it."""

    def pay_for_flashback(self, world: World[Any, Any], effort: int, /) -> None: ...

    def status(self, world: World[Any, Any], /) -> list[str]:
        """The few facts for the status bar, the most urgent first."""

    def describe(self, world: World[Any, Any], /) -> list[Words]:
        """The ruleset's part of the hero's sheet."""

    def summary(self, sheet: Any, /) -> dict[str, Any]:
        """The ruleset's part of a character in the JSON face."""


def rulebooks() -> dict[str, Path]:
    """Each ruleset's name and its rulebook: a ruleset is a package here that holds one."""
    return {path.parent.name: path for path in sorted(Path(__file__).parent.glob(f"*/{RULEBOOK}"))}


def find_ruleset(name: str) -> Ruleset:
    ruleset: Ruleset = import_module(f"rules.{name}.ruleset").RULESET
    return ruleset
