"""What failing a check would mean, as far as the player may know beforehand."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from attrs import define

from rules.dice import Dice, Faces, Marks
from rules.events import Risk
from rules.names import listed
from rules.prompts import FAULTS, Procedure, Prompt, relay
from rules.world import TakenOut
from solo.adventure.choices import Outcome, Trial
from solo.adventure.ways import Move
from solo.script.effects import Effects
from solo.script.prose import label
from solo.story.state import State

_TAKEN_OUT = Risk("being taken out", "being taken out")


def risk_of(state: State, trial: Trial) -> str:
    """The writer's words, or else the losses that come of the failure however its dice fall."""
    if not isinstance(trial.risk, bool):
        return label(trial.risk.show(state))
    if not trial.risk or (failure := trial.failure) is None:
        return ""
    losses = []
    if failure.do:
        low, high = (dict(_losses(state, failure.do, face)) for face in (lambda _: 1, int))
        losses = [
            exactly if high[sort] == exactly else sort
            for sort, exactly in low.items()
            if sort in high
        ]
    return listed(losses + ["a fight"] * _starts_a_fight(state, failure))


@define(eq=False)
class _Loaded(Dice):
    """Dice that all show their lowest face, or all their highest."""

    face: Callable[[int], int] = int

    def roll(
        self,
        throw: str,
        count: int,
        sides: int,
        purpose: str,
        first: int = 0,
        marks: Marks = Marks.NUMBERS,
    ) -> Procedure[Faces]:
        yield from ()
        # A ruleset's dice may explode for as long as they show their top face, so the later dice
        # of a throw show 1. A writer's explode a fixed number of times at most.
        return (1 if first else self.face(sides),) * count


def _losses(state: State, effects: Effects, face: Callable[[int], int]) -> Iterable[Risk]:
    copy, fell = state.sketch(_Loaded(0, face=face)), []
    try:
        with suppress(*FAULTS):  # the player meets these in play
            if running := effects.run(copy):
                next(relay(running, _the_usual), None)
    except TakenOut:
        fell = [_TAKEN_OUT]
    return [*filter(None, (event.risk() for event in copy.events)), *fell]


def _the_usual(prompt: Prompt) -> Procedure[str]:
    return prompt.default or prompt.advice or (yield prompt)


def _starts_a_fight(state: State, failure: Outcome) -> bool:
    way = failure.way
    return bool(
        way
        and way.move is not Move.OFFER
        and isinstance(way.scene, str)
        and way.scene
        and state.adventure.scenes[way.scene].fight
    )
