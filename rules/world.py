"""What a rule may know of the game around it. The loop that runs the rules provides this."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Protocol, TypeVar

from rules.classes import mutable, readonly
from rules.dice import Dice
from rules.events import Event
from rules.prompts import Procedure
from rules.sheet import Drive, Sheet

SheetT = TypeVar("SheetT", bound=Sheet)
RulebookT = TypeVar("RulebookT")


class TakenOut(Exception):
    """The hero can do no more. The loop drops whatever was going on and says what follows."""


class World(Protocol[SheetT, RulebookT]):
    hero: SheetT
    rulebook: RulebookT
    items: Mapping[str, Any]  # each of the ruleset's own kind of Item
    drives: Mapping[str, Drive]
    events: list[Event]
    dice: Dice
    place: str  # the scene or choice that is being played
    spent: list[str]  # what may be done once a scene, and has been
    field: Any  # the rules.fight.Field of a fight in progress, or None
    paying: bool  # true while the effects of a cost are running

    @property
    def in_past(self) -> bool:
        """Whether a flashback scene is being played."""

    def throw(self, purpose: str) -> str:
        """Count one more attempt at a roll made here, and name it for the dice."""

    def character(self, character_id: str) -> SheetT:
        """A fresh sheet for a foe or a person."""

    def profile(self, character_id: str) -> Any:
        """The writer's table for a foe or a person."""

    def stakes(self) -> "Stakes":
        """For a check that no writer has set, such as one made by a command."""


@readonly
class Cost:
    """One thing that a success can be bought with."""

    id: str  # as an option
    kind: str
    text: str  # what the hero does, as an order: "Mark a box of Strain"
    weight: int
    pay: Callable[[Any], Procedure[None] | None]  # takes the World
    note: str = ""  # what it does to the hero or, if it weighs nothing, why
    takes: Collection[str] = ()  # the items that a writer's cost takes


@mutable
class Prepared:
    """A flashback that the writer tied to one check."""

    id: str
    text: str
    effort: int
    recall: Callable[[], Procedure[None]]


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

    def goods(self) -> tuple[Cost, ...]:
        """What else the story has that could be offered, such as a tick on a clock."""

    def prepared(self) -> list[Prepared]:
        """The writer's flashbacks that are still unused."""


def who(world: World[Any, Any], character: Sheet) -> str:
    """The name in events, which is empty for the hero."""
    return "" if character is world.hero else character.name
