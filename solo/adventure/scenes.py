"""The format: scenes and their choices. See `rules.schema`.

A field called `origin` is not a key: the loader fills in where the table was written.
"""

from collections.abc import Callable, Iterable
from enum import StrEnum
from types import MappingProxyType
from typing import Annotated, Any

from attrs import Factory, field, frozen

from rules.names import fold
from rules.rolls import PASSES, Result
from rules.schema import Amount, Code, DriveId, Flaw, KeyPath, Number, Test, derived, ref
from solo.adventure.keys import Keys, at_most_one, goes_with, is_given
from solo.adventure.outcomes import (
    DESTINATIONS,
    Move,
    Outcome,
    Route,
    SceneId,
    Way,
    WrittenCost,
    WrittenFlashback,
    way_of,
)
from solo.script.effects import Effects
from solo.script.text import Text


@frozen
class Declared:
    """Marks a table whose keys the ruleset declares under this name."""

    name: str


CHECK_RESULTS = ("success", "failure", "critical_success", "critical_failure", "partial")
CHECK_KEYS = (*CHECK_RESULTS, "cost", "costs", "counter", "prepared", "retry")
FIGHT_KEYS = ("victory", "defeat", "fled")
_WAYS_ON = (*DESTINATIONS, "choice", "include", "check", "fight")
_PLAIN = {Result.SUCCESS, Result.FAILURE}
_EMPTY: Any = MappingProxyType({})  # one empty table, in place of thousands


class Ending(StrEnum):
    WIN = "win"
    LOSS = "loss"
    MIXED = "mixed"


@frozen(eq=False)
class Checked:
    """A check as its ruleset read it."""

    terms: Any
    gate: Callable[[Any], str | None] | None


@frozen(eq=False)
class Trial(Route):
    """What scenes and choices share: either can hold a check or a fight."""

    origin: KeyPath = field(kw_only=True)
    was: tuple[str, ...] = ()
    check: Annotated[Checked, Declared("check")] | None = None
    success: Outcome | None = None
    failure: Outcome | None = None
    critical_success: Outcome | None = None
    critical_failure: Outcome | None = None
    partial: Outcome | None = None
    cost: dict[str, WrittenCost] = _EMPTY
    costs: tuple[Annotated[str, ref("shared cost")], ...] = ()
    counter: bool = True
    prepared: dict[str, WrittenFlashback] = _EMPTY
    fight: Annotated[Any, Declared("fight")] = None
    victory: Outcome | None = None
    defeat: Outcome | None = None
    fled: Outcome | None = None

    @property
    def id(self) -> str:
        name: str = self.origin[-1]
        return name

    @property
    def place(self) -> str:
        """Names this in counts, dice and saves: "scene" or "scene.choice"."""
        return ".".join(map(fold, self.origin[2::2]))

    @property
    def rolls(self) -> bool:
        return self.check is not None or self.fight is not None

    def outcome_for(self, result: Result) -> Outcome:
        """A critical or partial result with no outcome of its own has the plain one."""
        plain = self.success if result in PASSES else self.failure
        assert plain is not None
        return plain if result in _PLAIN else getattr(self, result) or plain

    @classmethod
    def key_flaws(cls, keys: Keys) -> Iterable[Flaw]:
        yield from Route.key_flaws(keys)
        yield from at_most_one(keys, ("check", "fight"), "Put one of them in a scene of its own")
        yield from goes_with(keys, "check", CHECK_KEYS, FIGHT_KEYS)
        yield from goes_with(keys, "fight", FIGHT_KEYS, CHECK_KEYS)


def _way_of_choice(choice: "Choice") -> Way | None:
    return Way(Move.FLASHBACK, choice.flashback) if choice.flashback else way_of(choice)


@frozen(eq=False)
class Choice(Trial):
    HINTS = {"enter": "A choice's effects go in do.", "label": "A choice's label is its text."}

    text: Text = field(kw_only=True)
    do: Effects | None = None
    say: Text | None = None
    if_: Test | None = None
    needs: Test | None = None
    locked: Text | None = None
    once: bool = False
    retry: bool = False
    ask: Annotated[str, ref("text variable")] | None = None
    plays: DriveId | None = None
    flashback: SceneId | None = None
    effort: Amount = 1
    way: Way | None = derived(_way_of_choice)

    @classmethod
    def key_flaws(cls, keys: Keys) -> Iterable[Flaw]:
        yield from Trial.key_flaws(keys)
        for other in (*DESTINATIONS, "check", "fight") if "flashback" in keys else ():
            yield from at_most_one(keys, ("flashback", other), "A flashback comes back here")
        if "effort" in keys and "flashback" not in keys:
            message = "Here, effort is the price of a flashback, and this choice has none."
            yield Flaw(Code.MISSING_KEY, f"{message} A check's effort goes inside it.", "effort")
        if "locked" in keys and "needs" not in keys:
            message = "locked is the reason shown while needs is false. Add needs."
            yield Flaw(Code.MISSING_KEY, message, "locked")


@frozen(eq=False)
class Scene(Trial):
    HINTS = {
        "do": "A scene's effects go in enter.",
        "say": "A scene's words go in text.",
    }

    title: Text | None = None
    enter: Effects | None = None
    text: Text | None = None
    choice: dict[str, Choice] = Factory(dict)
    include: tuple[SceneId, ...] = ()
    else_: Outcome | None = None
    tags: tuple[str, ...] = ()
    if_: Test | None = None
    weight: Amount | Number = 1
    once: bool = False
    ending: Ending | None = None

    @classmethod
    def key_flaws(cls, keys: Keys) -> Iterable[Flaw]:
        yield from Trial.key_flaws(keys)
        ways_on = [key for key in _WAYS_ON if is_given(keys, key)]
        for other in ways_on if "ending" in keys else ():
            yield from at_most_one(keys, ("ending", other), "Nothing follows an ending")
        for other in ("goto", "leave", "return_") if "choice" in ways_on else ():
            reason = "The scene would be left before its choices were offered"
            yield from at_most_one(keys, ("choice", other), reason)
        for_draws = [key.rstrip("_") for key in ("if_", "weight", "once") if key in keys]
        if for_draws and "tags" not in keys:
            message = f"On a scene, {for_draws[0]} is for draws, and this one has no tags."
            yield Flaw(Code.MISSING_KEY, f"{message} Did you mean it for a choice?", for_draws[0])
        if not ways_on and "ending" not in keys and "else_" not in keys:
            message = 'The story stops here. Give this scene a choice, a goto, or ending = "win".'
            yield Flaw(Code.DEAD_END, message)
