"""Dice: from a list, from the player's own hand, or as a function of the seed and the throw."""

import os
import re
from collections.abc import Sequence
from functools import cache, partial
from hashlib import blake2b
from struct import Struct
from typing import TypeAlias

from attrs import Factory

from rules.classes import mutable
from rules.prompts import DICE, Fault, Procedure, Prompt, Refused
from rules.schema import derived

Faces: TypeAlias = tuple[int, ...]


@mutable(slots=True)
class Dice:
    seed: int
    forced: Sequence[int] = ()
    used: int = 0  # how many of the forced faces are gone
    real: bool = False
    queued: list[int] = Factory(list)  # faces that a writer has forced, which come before all
    # A hash, because `random` does not promise the same numbers on every Python.
    _seeded: blake2b = derived(lambda dice: blake2b(f"{dice.seed}|".encode()))

    def roll(
        self, throw: str, count: int, sides: int, purpose: str, first: int = 0
    ) -> Procedure[Faces]:
        """Roll dice number `first` and onward of `throw`, which names a place and an attempt."""
        faces: Faces = ()
        if self.real or self.forced or self.queued:
            faces = yield from self._given(count, sides, purpose)
        digest, last = self._hash(throw), first + count
        while len(digest) < 8 * last:
            digest += self._hash(f"{throw}|{len(digest) // 8}")
        for number in _numbers(first + len(faces), last).unpack_from(digest):
            faces += (number % sides + 1,)
        return faces

    def pick(self, throw: str, count: int) -> int:
        """A number from 0 to `count` - 1, for what is left to chance but is not a roll."""
        return int.from_bytes(self._hash(f"pick|{throw}")[:8], "little") % count

    def _hash(self, throw: str) -> bytes:
        hashing = self._seeded.copy()
        hashing.update(throw.encode())
        return hashing.digest()

    def _given(self, count: int, sides: int, purpose: str) -> Procedure[Faces]:
        """As many faces as the list, and then the player's own dice, can give."""
        faces: Faces = ()
        while (self.queued or self.used < len(self.forced)) and len(faces) < count:
            faces += (self._next_forced(sides),)
        while self.real and (wanted := count - len(faces)):
            question = f"Roll {wanted}d{sides} {purpose}, and type what you see."
            typed = yield Prompt(DICE, question=question, read=partial(_faces, wanted, sides))
            faces += tuple(map(int, typed.split()))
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


def new_seed() -> int:
    return int.from_bytes(os.urandom(4)) % 10**9


@cache
def _numbers(first: int, last: int) -> Struct:
    """Each die takes eight bytes of the hash."""
    return Struct(f"<{8 * first}x{last - first}Q")


def _faces(wanted: int, sides: int, line: str) -> str:
    faces = re.findall(r"[^\s,;+]+", line)
    if not faces or not all(face.isdecimal() for face in faces):
        example = " ".join(str(sides - die % sides) for die in range(min(wanted, 3)))
        raise Refused(f"Type the number on each die, such as {example}.")
    if len(faces) > wanted:
        raise Refused(f"That is {len(faces)} dice, and this roll takes {wanted}.")
    for face in faces:
        if not 1 <= int(face) <= sides:
            raise Refused(f"A d{sides} shows 1 to {sides}, not {face}. Type each die, not the sum.")
    return " ".join(str(int(face)) for face in faces)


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
