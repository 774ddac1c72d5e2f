"""What a rule may know of the game around it. The loop that runs the rules provides this."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from attrs import define, frozen

from rules.dice import Dice
from rules.events import Adjusted, Event
from rules.fight_terms import FightEnd
from rules.prompts import Facts, Preview, Procedure
from rules.rulebook import CommonRulebook
from rules.sheet import Drive, Profile, Sheet

SheetT_co = TypeVar("SheetT_co", bound=Sheet, covariant=True)
RulebookT_co = TypeVar("RulebookT_co", bound=CommonRulebook, covariant=True)


class TakenOut(Exception):
    """The hero can do no more. The loop drops whatever was going on and says what follows."""


class World(Protocol[SheetT_co, RulebookT_co]):
    drives: Mapping[str, Drive]
    events: list[Event]
    dice: Dice
    place: str  # the scene or choice that is being played
    spent: list[str]  # what may be done once a scene, and has been
    field: "Battle | None"  # the fight in progress
    # True while the effects of a cost run. Harm or a Condition that comes so is harder to escape.
    paying_cost: bool

    @property
    def hero(self) -> SheetT_co: ...

    @property
    def rulebook(self) -> RulebookT_co:
        """The numbers in force, with the adventure's own items and the like."""

    @property
    def in_past(self) -> bool:
        """Whether a flashback scene is being played."""

    def throw(self, purpose: str) -> str:
        """Count one more attempt at a roll made here, and name it for the dice."""

    def character(self, character_id: str) -> SheetT_co:
        """A fresh sheet for a foe or a person."""

    def profile(self, character_id: str) -> Profile:
        """The writer's table for a foe or a person."""

    def name_of(self, kind: str, thing: str, plain: str) -> str:
        """What an item or a clock is called now: `plain`, unless its name varies."""

    def company(self, names: Iterable[str]) -> str:
        """Some people in a phrase, with like names counted: `Hobb and two wreckers`."""

    def stakes(self) -> "Stakes":
        """For a check that no writer has set, such as one made by a command."""


AnyWorld: TypeAlias = World[Sheet, CommonRulebook]
WorldT = TypeVar("WorldT", bound=AnyWorld)


class FoeSeen(NamedTuple):
    id: str
    sheet: Sheet
    range: str
    out: str | None  # why they are no longer fighting


class Battle(Protocol):
    """What the story, a face or a bot can know of a fight. See `rules.fight.Battlefield`."""

    round: int
    called: FightEnd | None  # the end that the story has put to it
    stepwise: bool
    settled: set[str]

    def put_out(self, profile: Profile) -> None: ...

    def foes_seen(self) -> Iterable[FoeSeen]: ...

    def facts(self) -> Facts: ...


@frozen(eq=False)
class Cost:
    """One thing that a success can be bought with."""

    id: str  # as an option
    kind: str
    text: str  # what the hero does, as an order: "Let Ada down"
    weight: int
    pay: Callable[..., Procedure[None] | None] | None  # of the World; None if the story takes it
    note: str = ""  # what it does to the hero or, if it weighs nothing, why
    takes: Collection[str] = ()  # the items that a writer's cost takes
    told: str = ""  # a sentence that looks back on it: "You let Ada down."
    tells_itself: bool = False  # paying it has words of its own


@define(eq=False)
class Prepared:
    """A flashback that the writer tied to one check."""

    id: str
    text: str
    effort: int
    recall: Callable[[], Procedure[None]]

    @property
    def label(self) -> str:
        return f"Flashback: {self.text}"


@define(eq=False)
class WrittenAction:
    """Something that the writer lets the hero do in one fight."""

    id: str  # as an option
    text: str
    actions: int
    locked: str | None
    preview: Callable[[], Preview | None]
    take: Callable[[], Procedure[None]]


class Stakes(Protocol):
    """What the story brings to one check or fight."""

    @property
    def counter(self) -> bool:
        """Whether costs other than the writer's are allowed."""

    @property
    def has_partial(self) -> bool:
        """Whether the writer gave an outcome for a partial success."""

    @property
    def can_flee(self) -> bool:
        """Whether the writer gave an outcome for fleeing a fight."""

    def costs(self) -> tuple[Cost, ...]:
        """The writer's costs that can be paid now."""

    def pay(self, cost: Cost) -> Procedure[None]:
        """Take one of those. The story may then go another way, once the check is over."""

    def goods(self) -> tuple[Cost, ...]:
        """What else the story has that could be offered, such as a tick on a clock."""

    def prepared(self) -> list[Prepared]:
        """The writer's flashbacks that are still unused."""

    def risk(self) -> str:
        """What failure would mean, as far as the player may know. It is slow to work out."""

    def actions(self) -> list[WrittenAction]:
        """The writer's actions that are on offer now, in a fight."""


def who(world: AnyWorld, character: Sheet) -> str:
    """The name in events, which is empty for the hero."""
    return "" if character is world.hero else character.name


def adjust(world: AnyWorld, name: str, attribute: str, to: int, cause: str = "") -> None:
    """Set a number on the hero's sheet, and say so if that changes it."""
    if change := to - getattr(world.hero, attribute):
        setattr(world.hero, attribute, to)
        world.events.append(Adjusted(name, change, to, cause))
