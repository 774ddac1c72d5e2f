"""The format: destinations, outcomes, costs and clocks. See `rules.schema`."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, ClassVar, TypeAlias

from attrs import field, frozen

from rules.schema import Amount, Between, Code, Flaw, KeyPath, Positive, Test, derived, ref
from solo.adventure.keys import Keys, at_most_one
from solo.script.effects import Effects
from solo.script.text import Text

SceneId: TypeAlias = Annotated[str, ref("scene")]
DESTINATIONS = ("goto", "call", "return_", "leave", "then")
_NO_CALL = "cannot call a scene. Use goto, or set a variable for a later scene."


class Move(StrEnum):
    GOTO = "goto"
    CALL = "call"
    RETURN = "return"
    LEAVE = "leave"
    FLASHBACK = "flashback"


@frozen(kw_only=True, eq=False)
class Draw:
    """A destination that is drawn among the scenes with a tag."""

    draw: Annotated[str, ref("tag")]
    else_: SceneId | None = None


@frozen(eq=False)
class Way:
    """A destination, and how the story gets there."""

    move: Move
    scene: str | Draw = ""


def way_of(route: "Route") -> Way | None:
    if route.goto:
        return Way(Move.GOTO, route.goto)
    if route.call:
        return Way(Move.CALL, route.call)
    if route.leave:
        return Way(Move.LEAVE, route.leave)
    return Way(Move.RETURN) if route.return_ else None


# Not `kw_only`, since Python is slow to fill in such defaults and there are thousands of these.
@frozen(eq=False)
class Route:
    """The keys that say where to go next."""

    keys: frozenset[str] = frozenset()
    goto: SceneId | Draw | None = None
    call: SceneId | Draw | None = None
    return_: bool = False
    leave: SceneId | Draw | None = None
    then: "tuple[Branch, ...]" = ()
    way: Way | None = derived(way_of)

    @classmethod
    def key_flaws(cls, keys: Keys) -> Iterable[Flaw]:
        return at_most_one(keys, DESTINATIONS, "The story can only go one way from here")


@frozen(eq=False)
class Outcome(Route):
    SHORT = {str: "goto", list: "then"}
    HINTS = {
        "text": "An outcome's words go in say.",
        "if": 'To choose by a condition, give a list: [{ if = "…", goto = "…" }, "some_scene"]',
    }

    do: Effects | None = None
    say: Text | None = None


@frozen(eq=False)
class Branch(Outcome):
    if_: Test | None = None


@frozen(eq=False)
class WrittenCost(Outcome):
    SHORT = {}
    HINTS = {}

    origin: KeyPath = field(kw_only=True)
    text: Text = field(kw_only=True)
    weight: Annotated[int, Between(1, 3)] = 2
    if_: Test | None = None
    repeat: bool = False
    told: Text | None = None

    def flaws(self) -> Iterable[Flaw]:
        if _calls(self):
            yield Flaw(Code.UNKNOWN_KEY, f"A cost {_NO_CALL}", "call" if self.call else "then")


@frozen(kw_only=True, eq=False)
class Clock:
    name: str
    size: Positive
    full: Outcome | None = None
    stake: bool = False
    text: str = ""
    hidden: bool = False

    def flaws(self) -> Iterable[Flaw]:
        if self.full and _calls(self.full):
            yield Flaw(Code.UNKNOWN_KEY, f"A clock {_NO_CALL}", "full")
        if self.hidden and self.stake:
            message = "A hidden clock cannot be offered in a bargain. Remove hidden or stake."
            yield Flaw(Code.DUPLICATE, message, "stake")


@frozen(kw_only=True, eq=False)
class WrittenFlashback:
    way: ClassVar[None] = None  # it leads nowhere
    then: ClassVar[tuple[Branch, ...]] = ()

    keys: frozenset[str] = frozenset()
    text: Text
    effort: Amount = 1
    if_: Test | None = None
    do: Effects | None = None
    say: Text | None = None


def _calls(route: Route) -> bool:
    return route.call is not None or any(map(_calls, route.then))
