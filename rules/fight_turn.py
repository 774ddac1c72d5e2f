"""The hero's turn in any game's fight: the menu, with the writer's own actions, and targets."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Generic, TypeAlias, TypeVar

from attrs import define

from rules.autopilot import AUTO
from rules.dice import percent
from rules.fight import Battlefield, FighterT
from rules.fight_events import Out
from rules.names import capitalised
from rules.prompts import Option, Preview, Procedure, Prompt

T = TypeVar("T")

ACTION = "action"

Act: TypeAlias = Callable[[], Procedure[None] | None]  # taking an action

END = Option("end", "End your turn", brief=True)
SURRENDER = Option("surrender", "Surrender", brief=True)
_STEPWISE = Option("step", "Step by step", brief=True)
_WHOLE_TURNS = Option("step", "Whole turns", brief=True)


@define(eq=False)
class Action:
    """Something that the hero can do in their turn."""

    option: Option
    do: Act
    preview: Callable[[], Preview | None] | None = None
    once_a_turn: bool = False  # for what costs nothing, and could be done for ever


ActionT = TypeVar("ActionT", bound=Action)


@define(eq=False)
class Offer(Generic[ActionT]):
    """What the hero can do next, besides ending the turn or surrendering."""

    actions: Mapping[str, ActionT]  # by option
    survey: Callable[[], str]
    rank: Callable[[], tuple[str, str]]  # gives the default and the advice, and is slow

    @cached_property
    def _ranked(self) -> tuple[str, str]:
        return self.rank()

    def default(self) -> str:
        return self._ranked[0]

    def advice(self) -> str:
        return self._ranked[1]


def heros_turn(
    field: Battlefield[FighterT], offer_now: Callable[[], Offer[ActionT] | None]
) -> Procedure[None]:
    """Take actions while the ruleset has more to offer."""
    done: set[str] = set()
    while not field.end and (offer := offer_now()):
        pace = _WHOLE_TURNS if field.stepwise else _STEPWISE
        actions: dict[str, Action] = {**offer.actions}
        actions[pace.id] = Action(pace, partial(_change_pace, field), once_a_turn=True)
        options = [action.option for name, action in actions.items() if name not in done]
        options.sort(key=lambda option: option.brief)
        options += END, SURRENDER, AUTO
        preview = partial(_preview, actions)
        answer = yield Prompt(
            ACTION, options, preview, offer.survey, offer.default, advice=offer.advice
        )
        if answer == SURRENDER.id:
            field.remove(field.hero, Out.YIELDED)
        if answer not in actions:
            return
        if actions[answer].once_a_turn:
            done.add(answer)
        yield from actions[answer].do() or ()


def choose_target(
    candidates: Sequence[FighterT],
    question: str,
    preview: Callable[[str], Preview | None] | None = None,
) -> Procedure[FighterT]:
    """Asked only when there is more than one."""
    if len(candidates) == 1:
        return candidates[0]
    by_id: Mapping[str, FighterT] = {fighter.id: fighter for fighter in candidates}
    options = [Option(fighter.id, capitalised(fighter.who or "you")) for fighter in candidates]
    return by_id[(yield Prompt("target", options, preview, question, default=options[0].id))]


def aim(
    attacks: Mapping[FighterT, T],
    preview: Callable[[T], Preview],
    make: Callable[[T], Procedure[None]],
) -> Procedure[None]:
    """Make one of these attacks, which differ only in their target."""
    by_id = {foe.id: attack for foe, attack in attacks.items()}
    target = yield from choose_target([*attacks], "At whom?", lambda foe: preview(by_id[foe]))
    yield from make(attacks[target])


def attack_note(plan: Sequence[str], harm: str, fells: float) -> str:
    """`close in, a sword; 4 damage, 20% to fell`. A very small chance is not worth the room."""
    effect = [harm, f"{percent(fells)} to fell" if fells >= 0.01 else ""]
    return "; ".join(filter(None, [", ".join(filter(None, part)) for part in (plan, effect)]))


def _change_pace(field: Battlefield[FighterT]) -> None:
    field.stepwise = not field.stepwise


def _preview(actions: Mapping[str, Action], option: str) -> Preview | None:
    preview = actions[option].preview if option in actions else None
    return preview() if preview else None
