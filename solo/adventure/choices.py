"""The format: outcomes and choices, each of which can hold the other. See `rules.schema`."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Annotated, ClassVar, Never

from attrs import field, frozen

from rules.fight_terms import FightTerms
from rules.rolls import PASSES, Result
from rules.schema import Amount, Between, Code, DriveId, Flaw, KeyPath, Test, derived, ref
from rules.world import AnyWorld
from solo.adventure.keys import Keys, at_most_one, goes_with, is_given
from solo.adventure.ways import Draw, Move, SceneId, Way, parts_of_place, place_of
from solo.script.effects import Effects
from solo.script.text import Text


@frozen
class Declared:
    """Marks a table whose keys the ruleset declares under this name."""

    name: str


NO_CALL = "cannot call a scene. Use goto, or set a variable for a later scene."
DESTINATIONS = ("goto", "call", "return_", "leave", "then")
CHECK_RESULTS = ("success", "failure", "critical_success", "critical_failure", "partial")
CHECK_KEYS = (*CHECK_RESULTS, "cost", "costs", "counter", "prepared", "retry", "risk")
FIGHT_KEYS = ("victory", "defeat", "fled")
RESULTS = (*CHECK_RESULTS, *FIGHT_KEYS)
OUTCOME_KEYS = frozenset({*RESULTS, "then", "else", "next", "full"})  # the last is a clock's
_BESIDE_CHOICES = {
    "next": 'To lead on, write goto = "some_scene".',
    "else_": "In a list of outcomes, the last one with no if is the else.",
}
_PLAIN = {Result.SUCCESS, Result.FAILURE}
EMPTY: Mapping[str, Never] = MappingProxyType({})


def way_of(route: "Route") -> Way | None:
    if route.goto:
        return Way(Move.GOTO, route.goto)
    if route.call:
        return Way(Move.CALL, route.call)
    if route.leave:
        return Way(Move.LEAVE, route.leave)
    if route.choice and not route.OWNS_ITS_CHOICES:
        return Way(Move.OFFER, place_of(next(iter(route.choice.values())).origin[:-2]))
    return Way(Move.RETURN) if route.return_ else None


# Not `kw_only`, since Python is slow to fill in such defaults and there are thousands of these.
# No `repr`, which would spell out all that is within, and is slow to make for so many keys.
@frozen(eq=False, repr=False)
class Route:
    """The keys that say where to go next."""

    OWNS_ITS_CHOICES: ClassVar[bool] = False  # they are offered last, and are not a destination

    goto: SceneId | Draw | None = None
    call: SceneId | Draw | None = None
    return_: bool = False
    leave: SceneId | Draw | None = None
    then: "tuple[Branch, ...]" = ()
    choice: "Mapping[str, Choice]" = EMPTY
    else_: "Outcome | None" = None
    next: "Outcome | None" = None
    way: Way | None = derived(way_of)

    @classmethod
    def key_flaws(cls, keys: Keys) -> Iterable[Flaw]:
        ways = DESTINATIONS if cls.OWNS_ITS_CHOICES else (*DESTINATIONS, "choice")
        reason = "The story can only go one way from here"
        if "choice" in keys and not cls.OWNS_ITS_CHOICES:
            reason += ". For what follows the choices, write next"
        yield from at_most_one(keys, ways, reason)
        for key, advice in _BESIDE_CHOICES.items() if not cls.OWNS_ITS_CHOICES else ():
            if key in keys and not is_given(keys, "choice") and keys.get("choice", 0) is not None:
                message = f"{key.rstrip('_')} goes beside choices, and there are none here."
                yield Flaw(Code.UNKNOWN_KEY, f"{message} {advice}", key.rstrip("_"))


@frozen(eq=False, repr=False)
class Outcome(Route):
    SHORT = {str: "goto", list: "then"}
    HINTS = {
        "text": "An outcome's words go in say.",
        "if": 'To choose by a condition, give a list: [{ if = "…", goto = "…" }, "some_scene"]',
    }

    do: Effects | None = None
    say: Text | None = None


@frozen(eq=False, repr=False)
class Branch(Outcome):
    if_: Test | None = None


@frozen(eq=False, repr=False)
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
        if calls_a_scene(self):
            yield Flaw(Code.UNKNOWN_KEY, f"A cost {NO_CALL}", "call" if self.call else "then")


@frozen(kw_only=True, eq=False)
class WrittenFlashback:
    way: ClassVar[None] = None  # it leads nowhere
    then: ClassVar[tuple[Branch, ...]] = ()

    text: Text
    effort: Amount = 1
    if_: Test | None = None
    do: Effects | None = None
    say: Text | None = None


def calls_a_scene(route: Route) -> bool:
    inner: list[Route | None] = [*route.then, *route.choice.values(), route.else_, route.next]
    return route.call is not None or any(map(calls_a_scene, filter(None, inner)))


@frozen(eq=False)
class Checked:
    """A check as its ruleset read it."""

    terms: object
    gate: Callable[[AnyWorld], str | None] | None


@frozen(eq=False, repr=False)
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
    place: str = derived(lambda trial: place_of(trial.origin))

    @property
    def name(self) -> str:
        """Its place as the writer spells it: `hall.door`."""
        return ".".join(parts_of_place(self.origin))

    @property
    def rolls(self) -> bool:
        return self.check is not None or self.fight is not None

    @property
    def results(self) -> dict[str, Outcome]:
        """The outcomes that are written for its check or fight, by key."""
        keys = RESULTS if self.rolls else ()
        return {key: outcome for key in keys if (outcome := getattr(self, key))}

    def outcome_for(self, result: Result) -> Outcome:
        """A critical or partial result with no outcome of its own has the plain one."""
        plain = self.success if result in PASSES else self.failure
        assert plain is not None
        return plain if result in _PLAIN else getattr(self, result) or plain

    @classmethod
    def key_flaws(cls, keys: Keys) -> Iterable[Flaw]:
        yield from super().key_flaws(keys)
        yield from at_most_one(keys, ("check", "fight"), "Put one of them in a scene of its own")
        yield from goes_with(keys, "check", CHECK_KEYS, FIGHT_KEYS)
        yield from goes_with(keys, "fight", (*FIGHT_KEYS, "action"), CHECK_KEYS)


@frozen(eq=False, repr=False)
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
    place: str = derived(lambda action: f"action:{place_of(action.origin)}")

    @classmethod
    def key_flaws(cls, keys: Keys) -> Iterable[Flaw]:
        if "fight" in keys:
            message = "An action cannot hold a fight. Use goto, to a scene that has one."
            return [Flaw(Code.UNKNOWN_KEY, message, "fight")]
        return Trial.key_flaws(keys)


@frozen(kw_only=True, eq=False)
class Question:
    SHORT = {str: "var"}

    var: Annotated[str, ref("text variable")]
    question: Text | None = None


def _way_of_choice(choice: "Choice") -> Way | None:
    return Way(Move.FLASHBACK, choice.flashback) if choice.flashback else way_of(choice)


@frozen(eq=False, repr=False)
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
    ask: Question | None = None
    plays: DriveId | None = None
    flashback: SceneId | None = None
    effort: Amount = 1
    way: Way | None = derived(_way_of_choice)

    @classmethod
    def key_flaws(cls, keys: Keys) -> Iterable[Flaw]:
        yield from super().key_flaws(keys)
        for trial in ("check", "fight", "flashback") if "choice" in keys else ():
            yield from at_most_one(keys, (trial, "choice"), "Put the choices inside an outcome")
        for other in (*DESTINATIONS, "check", "fight") if "flashback" in keys else ():
            yield from at_most_one(keys, ("flashback", other), "A flashback comes back here")
        if "effort" in keys and "flashback" not in keys:
            message = "Here, effort is the price of a flashback, and this choice has none."
            yield Flaw(Code.MISSING_KEY, f"{message} A check's effort goes inside it.", "effort")
        if "locked" in keys and "needs" not in keys:
            message = "locked is the reason shown while needs is false. Add needs."
            yield Flaw(Code.MISSING_KEY, message, "locked")
