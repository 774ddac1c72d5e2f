"""`roll("2d6+1")`: reading the dice that a writer asks for, rolling them, and showing the sum."""

import re
from collections.abc import Iterable
from typing import Any

from attrs import field

from rules.classes import mutable, readonly
from rules.dice import Faces, arithmetic
from rules.events import Event, Voice, Words
from rules.names import fold
from rules.prompts import Procedure
from rules.schema import Code
from rules.world import World
from solo.script.limits import MOST_DICE, MOST_SIDES
from solo.script.scope import Mistake, Mistakes

_SPEC = re.compile(r"([0-9]{0,9})d([0-9]{1,9})([+-][0-9]{1,9})?")


@readonly(eq=True, unsafe_hash=True)
class DiceSpec:
    count: int
    sides: int
    bonus: int

    @staticmethod
    def read(text: str) -> "DiceSpec":
        match = _SPEC.fullmatch(text.lower().replace(" ", ""))
        spec = match and DiceSpec(int(match[1] or 1), int(match[2]), int(match[3] or 0))
        if not spec or not spec.count or not spec.sides:
            raise Mistakes(Mistake(Code.SYNTAX, f'"{text}" is not dice. Write them like 2d6+1.'))
        if spec.count > MOST_DICE or spec.sides > MOST_SIDES:
            message = f"A roll takes at most {MOST_DICE} dice of {MOST_SIDES:,} sides."
            raise Mistakes(Mistake(Code.TOO_LARGE, message))
        return spec

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")


@mutable
class DiceRolled(Event):
    kind = "dice_rolled"
    dice: DiceSpec
    faces: Faces
    table: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        bonus = [(self.dice.bonus, "")] if self.dice.bonus else []
        total = arithmetic(self.faces, bonus) if bonus or len(self.faces) > 1 else self.faces[0]
        yield Words(Voice.ROLL, f"Roll {self.dice}{self.table and ' for ' + self.table}: {total}")

    def why(self) -> list[Words]:
        reason = f"The story called for {self.dice}. It is not a check, so no other rule applies."
        return [Words(Voice.DETAIL, reason), *self.words()]


def roll(world: World[Any, Any], dice: DiceSpec, table: str = "", name: str = "") -> Procedure[int]:
    throw = world.throw(f"{dice.count}d{dice.sides}{table and ' ' + fold(table)}")
    faces = yield from world.dice.roll(throw, dice.count, dice.sides, f"for {name or 'the story'}")
    world.events.append(DiceRolled(dice, faces, name))
    return sum(faces) + dice.bonus
