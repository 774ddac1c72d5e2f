"""A roll on the table: its dice and what they come to."""

from collections.abc import Sequence

from attrs import define

from rules.kaernest import degrees
from rules.kaernest.degrees import Die
from rules.kaernest.terms import Terms
from rules.ruleset import Result


@define
class Roll:
    """Never changed once made: a push or a third die makes a new one."""

    terms: Terms
    die: Die
    faces: Sequence[int]
    their_faces: Sequence[int]
    pushed: int  # what Effort added after the roll, before the cap
    margin: int
    birth_double: bool
    degree: Result  # before any bargain or major disadvantage

    @property
    def miss(self) -> int:
        return degrees.miss(self.margin, self.terms.opposed)


def read_dice(
    terms: Terms, die: Die, faces: Sequence[int], their_faces: Sequence[int], pushed: int = 0
) -> Roll:
    total = sum(degrees.kept(faces, die)) + terms.score + terms.rank
    if terms.modifier or pushed:
        total += degrees.capped(terms.rules, terms.modifier + pushed)
    margin = total - terms.target - sum(their_faces)
    birth_double = degrees.is_birth_double(faces, die, terms.birth_month)
    degree = degrees.degree(terms.rules, margin, terms.opposed, birth_double)
    return Roll(terms, die, faces, their_faces, pushed, margin, birth_double, degree)
