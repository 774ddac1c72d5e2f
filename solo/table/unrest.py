"""Unrest: how far things are out of hand, as the chance in ten that a scene is not as planned."""

import re

from rules.events import Voice
from rules.prompts import Refused
from rules.spelling import plain
from solo.story.state import State
from solo.table.deeds import Deed, Noted

MOST = 8
CALM = 2  # it falls no lower by itself
OUT_OF = 10


def stir(state: State, change: int) -> None:
    """Only the player can bring it to 0, which silences the referee, or back from there."""
    before = state.notebook.unrest
    if before and (now := max(min(before, CALM), min(before + change, MOST))) != before:
        state.notebook.unrest = now
        told = f"Unrest {'rises' if change > 0 else 'falls'} to {now}."
        state.events.append(Noted("unrest", told, voice=Voice.ROLL))


def set_unrest(state: State, line: str) -> Deed:
    if not re.fullmatch(f"[0-{MOST}]", plain(line)):
        raise Refused(
            f"Unrest is {state.notebook.unrest}. Set it from 1 to {MOST}, as in: unrest 4. "
            "At 0 the referee proposes nothing."
        )

    def change() -> None:
        state.notebook.unrest = int(plain(line))
        state.events.append(Noted("unrest", told(state), voice=Voice.ROLL))

    return change


def told(state: State) -> str:
    if unrest := state.notebook.unrest:
        return f"Unrest {unrest}: a chance of {unrest} in {OUT_OF} that a new scene goes astray."
    return "Unrest 0: the referee proposes nothing."
