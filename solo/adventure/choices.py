"""The format: choices, and the check or fight that a choice or a scene can hold."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Annotated, Never

from attrs import field, frozen

from rules.fight_terms import FightTerms
from rules.names import fold
from rules.rolls import PASSES, Result
from rules.schema import Amount, Between, Code, DriveId, Flaw, KeyPath, Test, derived, ref
from rules.world import AnyWorld
from solo.adventure.keys import Keys, at_most_one, goes_with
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
CHECK_KEYS = (*CHECK_RESULTS, "cost", "costs", "counter", "prepared", "retry", "risk")
FIGHT_KEYS = ("victory", "defeat", "fled")
_PLAIN = {Result.SUCCESS, Result.FAILURE}
EMPTY: Mapping[str, Never] = MappingProxyType({})


@frozen(eq=False)
class Checked:
    """A check as its ruleset read it."""

    terms: object
    gate: Callable[[AnyWorld], str | None] | None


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
    cost: Mapping[str, WrittenCost] = EMPTY
    costs: tuple[Annotated[str, ref("shared cost")], ...] = ()
    counter: bool = True
    risk: Text | bool = True
    prepared: Mapping[str, WrittenFlashback] = EMPTY
    fight: Annotated[FightTerms, Declared("fight")] | None = None
    victory: Outcome | None = None
    defeat: Outcome | None = None
    fled: Outcome | None = None
    action: "Mapping[str, Action]" = EMPTY
    id: str = derived(lambda trial: trial.origin[-1])
    # Names this in counts, dice and saves: "scene" or "scene.choice".
    place: str = derived(lambda trial: ".".join(map(fold, trial.origin[2::2])))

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
        yield from goes_with(keys, "fight", (*FIGHT_KEYS, "action"), CHECK_KEYS)


@frozen(eq=False)
class Action(Trial):
    """Something that the hero can do in their turn of a fight."""

    HINTS = {
        "once": "An action is taken once in a fight, unless it has repeat = true.",
        "needs": "An action is offered only while its if holds.",
    }

    text: Text = field(kw_only=True)
    do: Effects | None = None
    say: Text | None = None
    if_: Test | None = None
    repeat: bool = False
    actions: Annotated[int, Between(0, 20)] = 1
    place: str = derived(lambda action: "action:" + ".".join(map(fold, action.origin[2::2])))

    @classmethod
    def key_flaws(cls, keys: Keys) -> Iterable[Flaw]:
        if "fight" in keys:
            message = "An action cannot hold a fight. Use goto, to a scene that has one."
            return [Flaw(Code.UNKNOWN_KEY, message, "fight")]
        return Trial.key_flaws(keys)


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
