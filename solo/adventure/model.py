"""The adventure format, as the frozen classes that it is read into. See `rules.schema`.

A field called `origin` is not a key: the loader fills in where the table was written.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import Enum, StrEnum
from sys import intern
from types import MappingProxyType
from typing import Annotated, Any, TypeAlias

from attrs import Factory, frozen

from rules.classes import mutable, readonly
from rules.names import fold
from rules.prompts import Option, Prompt
from rules.ruleset import DEFAULT, Result, Ruleset
from rules.schema import Amount, Between, Code, DriveId, Flaw, Number, Positive, Test, derived, ref
from rules.sheet import Drive, Item, Profile
from solo.adventure.manuscript import Manuscript
from solo.adventure.problems import Path
from solo.adventure.tables import Table
from solo.script.effects import Effects
from solo.script.prose import label
from solo.script.scope import Scope
from solo.script.text import Text


@frozen
class Declared:
    """Marks a table whose keys the ruleset declares under this name."""

    name: str


SceneId: TypeAlias = Annotated[str, ref("scene")]
Keys: TypeAlias = Mapping[str, object]

DESTINATIONS = ("goto", "call", "return_", "leave", "then")
CHECK_KEYS = (
    *("success", "failure", "critical_success", "critical_failure", "partial"),
    *("cost", "costs", "counter", "prepared", "retry"),
)
NONE: Any = MappingProxyType({})  # one empty table, in place of thousands
_SUCCESS, _FAILURE = Result.SUCCESS, Result.FAILURE
_NO_CALL = "cannot call a scene. Use goto, or set a variable for a later scene."
FIGHT_KEYS = ("victory", "defeat", "fled")


class Ending(StrEnum):
    WIN = "win"
    LOSS = "loss"
    MIXED = "mixed"


class Move(Enum):
    GOTO = "goto"
    CALL = "call"
    RETURN = "return"
    LEAVE = "leave"
    FLASHBACK = "flashback"


@readonly(kw_only=True)
class Draw:
    """A destination that is drawn among the scenes with a tag."""

    draw: Annotated[str, ref("tag")]
    else_: SceneId | None = None


@mutable
class Way:
    """A destination, and how the story gets there."""

    move: Move
    scene: str | Draw = ""
    found: "Scene | None" = None  # the loop's memory of that scene, to spare a lookup


@readonly
class Checked:
    """A check as its ruleset read it."""

    terms: Any
    gate: Callable[[Any], str | None] | None


@readonly(kw_only=True)
class Route:
    """The keys that say where to go next."""

    goto: SceneId | Draw | None = None
    call: SceneId | Draw | None = None
    return_: bool = False
    leave: SceneId | Draw | None = None
    then: "tuple[Branch, ...]" = ()
    way: Way | None = derived(lambda route: route._way())

    def _way(self) -> Way | None:
        if self.goto:
            return Way(Move.GOTO, self.goto)
        if self.call:
            return Way(Move.CALL, self.call)
        if self.leave:
            return Way(Move.LEAVE, self.leave)
        return Way(Move.RETURN) if self.return_ else None

    @classmethod
    def key_flaws(cls, keys: Keys) -> Iterable[Flaw]:
        return _at_most_one(keys, DESTINATIONS, "The story can only go one way from here")


@readonly(kw_only=True)
class Outcome(Route):
    SHORT = {str: "goto", list: "then"}
    HINTS = {
        "text": "An outcome's words go in say.",
        "if": 'To choose by a condition, give a list: [{ if = "…", goto = "…" }, "some_scene"]',
    }

    do: Effects | None = None
    say: Text | None = None


@readonly(kw_only=True)
class Branch(Outcome):
    if_: Test | None = None


@readonly(kw_only=True)
class WrittenCost(Outcome):
    SHORT = {}
    HINTS = {}

    origin: Path
    text: Text
    weight: Annotated[int, Between(1, 3)] = 2
    if_: Test | None = None
    repeat: bool = False

    def flaws(self) -> Iterable[Flaw]:
        if _calls(self):
            yield Flaw(Code.UNKNOWN_KEY, f"A cost {_NO_CALL}", "call" if self.call else "then")


@readonly(kw_only=True)
class Clock:
    name: str
    size: Positive
    full: Outcome | None = None
    stake: bool = False

    def flaws(self) -> Iterable[Flaw]:
        if self.full and _calls(self.full):
            yield Flaw(Code.UNKNOWN_KEY, f"A clock {_NO_CALL}", "full")


@readonly(kw_only=True)
class WrittenFlashback:
    text: Text
    effort: Amount = 1
    if_: Test | None = None
    do: Effects | None = None
    say: Text | None = None
    outcome: Outcome = derived(lambda past: Outcome(do=past.do, say=past.say))


@readonly(kw_only=True)
class Trial(Route):
    """What scenes and choices share: either can hold a check or a fight."""

    origin: Path
    was: tuple[str, ...] = ()
    check: Annotated[Checked, Declared("check")] | None = None
    success: Outcome | None = None
    failure: Outcome | None = None
    critical_success: Outcome | None = None
    critical_failure: Outcome | None = None
    partial: Outcome | None = None
    cost: dict[str, WrittenCost] = NONE
    costs: tuple[Annotated[str, ref("shared cost")], ...] = ()
    counter: bool = True
    prepared: dict[str, WrittenFlashback] = NONE
    fight: Annotated[Any, Declared("fight")] = None
    victory: Outcome | None = None
    defeat: Outcome | None = None
    fled: Outcome | None = None
    id: str = derived(lambda trial: intern(trial.origin[-1]))
    # Names this place in counts, dice and saves: "scene" or "scene.choice".
    place: str = derived(lambda trial: intern(".".join(map(fold, trial.origin[2::2]))))

    def outcome_for(self, result: Result) -> Outcome | None:
        if result is _SUCCESS:
            return self.success
        if result is _FAILURE:
            return self.failure
        plain = self.failure if result is Result.CRITICAL_FAILURE else self.success
        return getattr(self, result) or plain

    @classmethod
    def key_flaws(cls, keys: Keys) -> Iterable[Flaw]:
        yield from Route.key_flaws(keys)
        yield from _at_most_one(keys, ("check", "fight"), "Put one of them in a scene of its own")
        yield from _goes_with(keys, "check", CHECK_KEYS, FIGHT_KEYS)
        yield from _goes_with(keys, "fight", FIGHT_KEYS, CHECK_KEYS)


@readonly(kw_only=True)
class Choice(Trial):
    HINTS = {"enter": "A choice's effects go in do.", "label": "A choice's label is its text."}

    text: Text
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
    # Its option, if that is the same every time it is offered.
    option: Option | None = derived(
        lambda choice: Option(choice.id, label(choice.text.fixed)) if choice.text.fixed else None
    )
    # Whether anything but `if` can hide or lock it.
    guarded: bool = derived(
        lambda c: bool(
            c.once or c.needs or c.flashback or (c.check and c.check.gate) or not c.option
        )
    )

    @classmethod
    def key_flaws(cls, keys: Keys) -> Iterable[Flaw]:
        yield from Trial.key_flaws(keys)
        for other in (*DESTINATIONS, "check", "fight") if "flashback" in keys else ():
            yield from _at_most_one(keys, ("flashback", other), "A flashback comes back here")
        if "effort" in keys and "flashback" not in keys:
            message = "Here, effort is the price of a flashback, and this choice has none."
            yield Flaw(Code.MISSING_KEY, f"{message} A check's effort goes inside it.", "effort")
        if "locked" in keys and "needs" not in keys:
            message = "locked is the reason shown while needs is false. Add needs."
            yield Flaw(Code.MISSING_KEY, message, "locked")


@readonly(kw_only=True)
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
    # Whether nothing happens after its text: no ending, check, fight or `then`.
    quiet: bool = derived(lambda s: not (s.ending or s.check or s.fight or s.then))
    # The conditions of its choices, if nothing else bears on what is offered.
    conditions: tuple[Test, ...] | None = derived(lambda scene: _conditions(scene.choice.values()))
    prompts: dict[int, Prompt] = derived(lambda _: {})  # the loop's memory of those cases

    @classmethod
    def key_flaws(cls, keys: Keys) -> Iterable[Flaw]:
        yield from Trial.key_flaws(keys)
        ways_on = [
            key
            for key in (*DESTINATIONS, "choice", "include", "check", "fight")
            if _given(keys, key)
        ]
        for other in ways_on if "ending" in keys else ():
            yield from _at_most_one(keys, ("ending", other), "Nothing follows an ending")
        for other in ("goto", "leave", "return_") if "choice" in ways_on else ():
            reason = "The scene would be left before its choices were offered"
            yield from _at_most_one(keys, ("choice", other), reason)
        if "tags" not in keys and (
            stray := [key for key in ("if_", "weight", "once") if key in keys]
        ):
            message = f"On a scene, {stray[0].rstrip('_')} is for draws, and this one has no tags."
            yield Flaw(
                Code.MISSING_KEY, f"{message} Did you mean it for a choice?", stray[0].rstrip("_")
            )
        if not ways_on and "ending" not in keys and "else_" not in keys:
            message = 'The story stops here. Give this scene a choice, a goto, or ending = "win".'
            yield Flaw(Code.DEAD_END, message)


@readonly(kw_only=True)
class Header:
    """The `[adventure]` table."""

    id: str
    title: str
    start: SceneId
    rules: Annotated[str, ref("ruleset")] = DEFAULT
    format: int = 1
    author: str = ""
    blurb: str = ""
    was_vars: dict[Annotated[str, ref("variable")], tuple[str, ...]] = Factory(dict)
    custom_heroes: bool = False
    taken_out: SceneId | None = None

    def flaws(self) -> Iterable[Flaw]:
        for key in ("id", "title"):
            if not getattr(self, key):
                yield Flaw(Code.WRONG_TYPE, f"An adventure's {key} cannot be empty.", key)
        if self.format != 1:
            message = "This version of Solo reads format 1. A later format needs a newer Solo."
            yield Flaw(Code.WRONG_TYPE, message, "format")


@readonly(kw_only=True)
class Adventure:
    header: Header
    ruleset: Ruleset
    rulebook: Any
    vars: Mapping[str, int | bool | str]
    heroes: Mapping[str, Profile]
    brought_hero: str | None  # the one from a player's own file
    read: Callable[[Any, object], Any]  # a declared table that is made in play. Raises Mistakes
    characters: Mapping[str, Profile]  # foes and people
    items: Mapping[str, Item]
    drives: Mapping[str, Drive]
    costs: Mapping[str, WrittenCost]
    clocks: Mapping[str, Clock]
    tables: Mapping[str, Table]
    scenes: Mapping[str, Scene]
    tagged: Mapping[str, Sequence[Scene]]
    renames: Mapping[str, tuple[str, str, str]]  # each kind, old id and new id, folded
    house_rules: Mapping[str, Any]  # each key that differs from the printed rulebook
    scope: Scope
    manuscript: Manuscript


def _given(keys: Keys, key: str) -> bool:
    return keys.get(key, False) not in (False, {}, ())


def _at_most_one(keys: Keys, among: Iterable[str], reason: str) -> Iterable[Flaw]:
    given = [key.rstrip("_") for key in among if key in keys and _given(keys, key)]
    if len(given) > 1:
        message = f"{given[0]} and {given[1]} cannot stand together. {reason}."
        return [Flaw(Code.DUPLICATE, message, given[1])]
    return ()


def _goes_with(
    keys: Keys, main: str, others: Sequence[str], rivals: Sequence[str]
) -> Iterable[Flaw]:
    """`main` needs the first two of `others`, and all of them need `main`.

    `rivals` are the keys of the other kind of trial, which a writer may use in their place.
    """
    if main in keys:
        for key, rival in zip(others[:2], rivals, strict=False):
            if key not in keys and rival not in keys:
                message = f'This {main} needs an outcome for {key}, such as {key} = "some_scene".'
                yield Flaw(Code.MISSING_KEY, message, main)
    elif not keys.keys().isdisjoint(others):
        stray = next(key for key in others if key in keys)
        mixed = stray in others[:2] and ("check" in keys or "fight" in keys)
        advice = f"Here, write {rivals[others.index(stray)]}." if mixed else "Add one."
        message = f"{stray} only means something beside a {main}. {advice}"
        yield Flaw(Code.MISSING_KEY, message, stray)


def _calls(route: Route) -> bool:
    return route.call is not None or any(map(_calls, route.then))


def _conditions(choices: Collection[Choice]) -> tuple[Test, ...] | None:
    if any(choice.guarded for choice in choices):
        return None
    return tuple(choice.if_ for choice in choices if choice.if_)
