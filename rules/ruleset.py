"""The Ruleset protocol, which is all that the rest of Solo knows of a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Generic, Protocol, TypeAlias, TypeVar, cast

from attrs import Factory, frozen

from rules.builder import HeroTable, Workshop
from rules.events import Words
from rules.fight_terms import FightEnd, FightTerms
from rules.odds_options import Answer, Asked, Attack, OddsOption, Prospects
from rules.prompts import Fault, Preview, Procedure, Refused
from rules.rolls import Result as Result
from rules.rolls import Roll
from rules.rulebook import CommonRulebook
from rules.schema import Flaw, Function, HeroField, Toml
from rules.sheet import Drive, Item, Profile, Sheet
from rules.world import Stakes, World

RulebookT = TypeVar("RulebookT", bound=CommonRulebook)
SheetT = TypeVar("SheetT", bound=Sheet)
CheckT = TypeVar("CheckT")
WorldT_contra = TypeVar("WorldT_contra", contravariant=True)

Summary = Roll  # of a whole check, in its Verdict


@frozen(kw_only=True, eq=False)
class Declarations(Generic[RulebookT, SheetT, CheckT]):
    """The classes that the ruleset's parts of a file are read into. See `rules.schema`."""

    rulebook: type[RulebookT]
    check: type[CheckT]
    hero: type[Profile] = Profile
    foe: type[Profile] = Profile
    item: type[Item] = Item
    fight: type[FightTerms] = FightTerms
    sheet: type[SheetT] = cast("type[SheetT]", Sheet)
    # Kinds of name that any sheet defines by using one as a key of this table.
    named_by_sheets: Mapping[str, str] = Factory(dict)
    # Tables of the ruleset's own, such as `[gift.ID]`: each adds to a table of the rulebook.
    extends: Mapping[str, tuple[str, type]] = Factory(dict)


@frozen(eq=False)
class Command(Generic[WorldT_contra]):
    """Something that the player can do at any choice. Each function takes the World."""

    help: str
    refusal: Callable[[WorldT_contra], str | None]
    run: Callable[[WorldT_contra], Procedure[None] | None]


@frozen(eq=False)
class Cast(Generic[SheetT]):
    """Who can be on the hero's side, anywhere in an adventure."""

    heroes: Sequence[SheetT] | None  # with every item; None if they could be others, or could grow
    companions: Sequence[SheetT]


@frozen(eq=False)
class Upgrade:
    """One step by which a hero could be better, for a designer who asks what it is worth."""

    id: str  # such as `skill:melee`
    name: str
    xp: int | None  # its price, if it can be bought
    hero: Profile  # with it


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


class Verdict(Protocol):
    @property
    def result(self) -> Result: ...

    @property
    def summary(self) -> Roll: ...


class Ruleset(Protocol[RulebookT, SheetT, CheckT]):
    """A game's rules. It holds no state: its numbers come with the World.

    A ruleset that subclasses this must give `declares`, `new_sheet`, `check` and `preview`. For
    the rest, what is here is a game that does without.
    """

    declares: Declarations[RulebookT, SheetT, CheckT]
    has_dice: bool = True  # False for a story with no sheet, checks or fights
    functions: Mapping[str, Function] = MappingProxyType({})
    commands: Mapping[str, Command[World[SheetT, RulebookT]]] = MappingProxyType({})
    odds_options: Mapping[str, OddsOption] = MappingProxyType({})  # of `solo odds`
    # In a check typed at the table, the key for a reason after "+", "-" or "!", for a number ("1")
    # and for a signed one ("+1"). "usual" is the value of "1" if none is given.
    shorthand: Mapping[str, str] = MappingProxyType({})
    resource: str = ""  # the number on the sheet whose earning and spending playtests follow
    # The rules that a playtest looks out for, by kind of event, result or feature of a check.
    watched: Mapping[str, str] = MappingProxyType({})

    def new_sheet(self, rulebook: RulebookT, profile: Profile, /) -> SheetT: ...

    def check(
        self, world: World[SheetT, RulebookT], check: CheckT, stakes: Stakes, /
    ) -> Procedure[Verdict]: ...

    def preview(self, world: World[SheetT, RulebookT], check: CheckT, /) -> Preview:
        """The odds of a check that has not been made."""

    def names(self, rulebook: Toml, /) -> Mapping[str, Iterable[str]]:
        """The names of each kind that a Ref can refer to, given the rulebook as plain TOML."""
        return {}

    def fields(
        self, names: Callable[[str], Iterable[str]], /
    ) -> Mapping[str, HeroField[World[SheetT, RulebookT]]]:
        """What expressions can read as `hero.NAME`, given a way to list the names of a kind."""
        return {}

    def flaws(self, rulebook: RulebookT, profile: Profile, custom: bool, /) -> Iterable[Flaw]:
        """What makes a hero or foe illegal. A `custom` hero is one that a player brought."""
        return ()

    def warnings(self, rulebook: RulebookT, table: object, cast: Cast[SheetT], /) -> Iterable[Flaw]:
        """What is legal, but certain not to work, in a check, a hero or an item."""
        return ()

    def largest_die(self, rulebook: RulebookT, /) -> int:
        """So that a face which no die has is refused when a writer forces it."""
        return 10**9 if self.has_dice else 0

    def refit(self, world: World[SheetT, RulebookT], /) -> None:
        """Bring a restored hero within limits that an edit may have lowered."""
        return

    def could_pass(self, rulebook: RulebookT, sheet: SheetT, check: CheckT, /) -> bool:
        """False only if this hero can never succeed, whatever they roll or spend."""
        return True

    def gate(
        self, rulebook: RulebookT, check: CheckT, /
    ) -> Callable[[World[SheetT, RulebookT]], str | None] | None:
        """For a check that not everyone may try, a function of the World that says why not."""
        return None

    def fight(
        self, world: World[SheetT, RulebookT], fight: FightTerms, stakes: Stakes, /
    ) -> Procedure[FightEnd]:
        raise Fault("these rules have no fights")

    def died(self, sheet: SheetT, felled: bool, /) -> bool:
        """Whether the hero is dead after a fight. A game with no death counts being felled."""
        return felled

    def is_down(self, world: World[SheetT, RulebookT], /) -> bool:
        """Whether the hero cannot act. It is asked whenever choices are about to be offered."""
        return False

    def come_round(self, world: World[SheetT, RulebookT], /) -> None:
        """The story goes on, so a hero who is down gets up. Raises Dead if they cannot."""
        return

    def build_hero(self, workshop: Workshop[RulebookT], /) -> Procedure[HeroTable]:
        return {"name": (yield from workshop.name())}

    def carry(self, world: World[SheetT, RulebookT], /) -> HeroTable:
        """The ruleset's keys for a hero who goes on to another adventure."""
        return {}

    def upgrades(self, rulebook: RulebookT, hero: Profile, /) -> Iterable[Upgrade]:
        """One more point of each score, and each Gift or the like that this hero could learn."""
        return ()

    def drive_reward(self, world: World[SheetT, RulebookT], drive: Drive, /) -> str | None:
        """What playing a drive would earn now, in words."""
        return None

    def play_drive(self, world: World[SheetT, RulebookT], drive: Drive, /) -> None:
        return

    def flashback_price(self, world: World[SheetT, RulebookT], effort: int, /) -> tuple[str, bool]:
        """The price of a flashback scene in words, and whether the hero can pay it."""
        return "free", True

    def pay_for_flashback(self, world: World[SheetT, RulebookT], effort: int, /) -> None:
        return

    def status(self, world: World[SheetT, RulebookT], /) -> list[str]:
        """The few facts for the status bar, the most urgent first."""
        return []

    def describe(self, world: World[SheetT, RulebookT], /) -> list[Words]:
        """The ruleset's part of the hero's sheet."""
        return []

    def summary(self, sheet: SheetT, /) -> dict[str, object]:
        """The ruleset's part of a character in the JSON face."""
        return {}

    def odds(self, rulebook: RulebookT, asked: Asked, /) -> Answer:
        """Exact odds, given a value for some of `odds_options`. Raises Refused."""
        raise Refused("These rules have no odds to ask for.")

    def prospects(
        self, world: World[SheetT, RulebookT], check: CheckT, stakes: Stakes, /
    ) -> Prospects | None:
        """The odds of a check with what the hero could spend and pay, in a game where they can."""
        return None

    def first_attacks(
        self, world: World[SheetT, RulebookT], fight: FightTerms, /
    ) -> Iterable[Attack]:
        """In a fight with one foe, the odds of each side's plain attack, if it reaches."""
        raise Refused("These rules have no odds for a blow.")

    def explain(self, rulebook: RulebookT, topic: str, /) -> list[Words]:
        """A rule, with the numbers in force. Raises Refused if there is no such topic."""
        raise Refused("These rules have no topics to look up.")


# A ruleset as the story holds it: it hands the rules back only what they gave it.
AnyRuleset: TypeAlias = Ruleset[CommonRulebook, Sheet, object]


def common_names(rulebook: Toml) -> Mapping[str, Iterable[str]]:
    """The names that any rulebook may define, beside those in `Ruleset.names`."""
    kinds = {"kind of drive": "drives", "morale": "morale", "item": "items", "foe": "foes"}
    names = {kind: rulebook.get(key, ()) for kind, key in kinds.items()}
    return names | {"kind of rest": ("short", "full")}
