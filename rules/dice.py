"""Dice: from a list, from the player's own hand, or as a function of the seed and the throw."""

import os
import re
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import lru_cache, partial
from hashlib import blake2b
from struct import Struct
from typing import TypeAlias

from attrs import Factory, define

from rules.caches import SOME
from rules.prompts import DICE, Fault, Procedure, Prompt, Refused
from rules.schema import derived
from rules.spelling import plain

Faces: TypeAlias = tuple[int, ...]

FATE_FACES = "-0+"  # faces 1, 2 and 3


class Marks(Enum):
    """How a die's faces are marked and read."""

    NUMBERS = "numbers"
    FATE = "fate"
    DIGITS = "digits"  # d6 that are read side by side, as in a d66

    def name_of(self, sides: int, digits: int = 1) -> str:
        """What follows the d. One die of 66 sides is a d066, since a d66 is two d6."""
        if self is Marks.NUMBERS and sides in (66, 666):
            return f"0{sides}"
        return "F" if self is Marks.FATE else str(sides) * digits


_HOW_TO_TYPE = {Marks.NUMBERS: "", Marks.FATE: ": +, - or 0", Marks.DIGITS: ", left to right"}


@define(eq=False)
class Dice:
    seed: int
    forced: Sequence[int] = ()
    used: int = 0  # how many of the forced faces are gone
    real: bool = False
    queued: list[int] = Factory(list)  # faces that a writer has forced, which come before all
    # A hash, because `random` does not promise the same numbers on every Python.
    _seeded: blake2b = derived(lambda dice: blake2b(f"{dice.seed}|".encode()))

    def roll(
        self,
        throw: str,
        count: int,
        sides: int,
        purpose: str,
        first: int = 0,
        marks: Marks = Marks.NUMBERS,
    ) -> Procedure[Faces]:
        """Roll dice number `first` and onward of `throw`, which names a place and an attempt.

        Unless they are digits, no rule may go by the order of the dice of one call.
        """
        faces: Faces = ()
        if self.real or self.forced or self.queued:
            faces = yield from self._given(count, sides, purpose, marks)
            first, count = first + len(faces), count - len(faces)
        digest, numbers = self._hash(throw), _numbers(first, count)
        while len(digest) < numbers.size:
            digest += self._hash(f"{throw}|{len(digest) // 8}")
        for number in numbers.unpack_from(digest):
            faces += (number % sides + 1,)
        return faces

    def pick(self, throw: str, count: int, shares: Sequence[int] = ()) -> int:
        """A number from 0 to `count` - 1, for what is left to chance but is not a roll.

        `shares` cut those numbers into runs that mean the same, for dice that try every way.
        """
        return int.from_bytes(self._hash(f"pick|{throw}")[:8], "little") % count

    def _hash(self, throw: str) -> bytes:
        hashing = self._seeded.copy()
        hashing.update(throw.encode())
        return hashing.digest()

    def _given(self, count: int, sides: int, purpose: str, marks: Marks) -> Procedure[Faces]:
        """As many faces as the list, and then the player's own dice, can give."""
        faces: Faces = ()
        while (self.queued or self.used < len(self.forced)) and len(faces) < count:
            faces += (self._next_forced(sides),)
        while self.real and (wanted := count - len(faces)):
            dice = f"{wanted}d{marks.name_of(sides)}"
            question = f"Roll {dice} {purpose}, and type what you see{_HOW_TO_TYPE[marks]}."
            read = partial(_typed_faces, wanted, sides, marks)
            typed = (yield Prompt(DICE, question=question, read=read)).split()
            faces += tuple(
                FATE_FACES.index(f) + 1 if marks is Marks.FATE else int(f) for f in typed
            )
        return faces

    def _next_forced(self, sides: int) -> int:
        face = self.queued[0] if self.queued else self.forced[self.used]
        if face > sides:
            advice = (
                "Force other faces" if self.queued else "Start again with --new and other --rolls"
            )
            raise Fault(f"the next forced face is {face}, but this die has {sides} sides. {advice}")
        if self.queued:
            return self.queued.pop(0)
        self.used += 1
        return face


def seeds_that_pick(throw: str, count: int, wanted: range, seeds: Iterable[int]) -> list[int]:
    """Those for which `Dice.pick` gives a wanted number. A rare draw takes millions of tries."""
    seeded, number = b"%d|pick|" + throw.encode().replace(b"%", b"%%"), _numbers(0, 1).unpack_from
    return [seed for seed in seeds if number(blake2b(seeded % seed).digest())[0] % count in wanted]


def forced_faces(text: str) -> list[int] | None:
    """`7,7,3` or `7 7 3`, or None if that is not what it is."""
    faces = plain(text).replace(",", " ").split()
    are_faces = all(re.fullmatch(r"0*[1-9][0-9]{0,8}", face) for face in faces)
    return [*map(int, faces)] if are_faces else None


def new_seed() -> int:
    return int.from_bytes(os.urandom(4)) % 10**9


@lru_cache(SOME)
def _numbers(first: int, count: int) -> Struct:
    """Each die takes eight bytes of the hash."""
    return Struct(f"<{8 * first}x{count}Q")


def _typed_faces(wanted: int, sides: int, marks: Marks, line: str) -> str:
    """The faces in a form that reads the same again, since a save replays it."""
    line = plain(line)
    faces = _fate_faces(line) if marks is Marks.FATE else _numbered(wanted, sides, marks, line)
    if len(faces) > wanted:
        raise Refused(f"That is {len(faces)} dice, and this roll takes {wanted}.")
    return " ".join(faces)


def _fate_faces(line: str) -> list[str]:
    faces = re.findall(r"[+-]1|[^\s,;\[\]]", line)
    if not faces or not {*faces} <= {*FATE_FACES, "1", "+1", "-1"}:
        raise Refused("Type +, - or 0 for each die, such as + 0 -.")
    return [face[0].replace("1", "+") for face in faces]


def _numbered(wanted: int, sides: int, marks: Marks, line: str) -> list[str]:
    faces = re.findall(r"[^\s,;+]" if marks is Marks.DIGITS else r"[^\s,;+]+", line)
    if not faces or not all(face.isdecimal() for face in faces):
        example = " ".join(str(sides - die % sides) for die in range(min(wanted, 3)))
        raise Refused(f"Type the number on each die, such as {example}.")
    if sides == 100 and len(faces) == 2 * wanted:
        faces = list(map(_percentile, faces[::2], faces[1::2]))
    zero = sides if sides in (10, 100, 1000) else 0  # such dice print their top face as 0 or 00
    numbers = [int(face) or zero for face in faces]
    for number in numbers:
        if not 1 <= number <= sides:
            shows = f"A d{marks.name_of(sides)} shows 1 to {sides}"
            raise Refused(f"{shows}, not {number}. Type each die, not the sum.")
    return list(map(str, numbers))


def _percentile(first: str, second: str) -> str:
    """A die of tens and a die of units: `40 7`, `7 40` and `4 7` are all 47."""
    tens, units = sorted((first, second), key=len, reverse=True)
    if not re.fullmatch("[0-9]0? [0-9]", f"{tens} {units}"):
        raise Refused("Type the whole roll, such as 47, or the tens and the units, such as 40 7.")
    return tens[0] + units


def arithmetic(faces: Sequence[int], parts: Sequence[tuple[int, str]]) -> str:
    """A roll as a sum that a reader can check: `7 + 4 + 3 Agility = 14`."""
    text = " + ".join(map(str, faces))
    for amount, name in parts:
        text += f" {'-' if amount < 0 else '+'} {abs(amount)} {name}".rstrip()
    return f"{text} = {sum(faces) + sum(amount for amount, _ in parts)}"


def percent(chance: float) -> str:
    """A chance to the nearest point, but 0% and 100% only when they are certain."""
    if 0 < chance < 0.01:
        return "under 1%"
    if 0.99 < chance < 1:
        return "over 99%"
    return f"{chance:.0%}"
