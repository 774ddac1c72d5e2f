"""A roll on the table: its dice and what they come to."""

from typing import Any

from attrs import frozen

from rules.dice import Faces
from rules.kaernest import degrees
from rules.kaernest.terms import Terms
from rules.rolls import Result


@frozen(eq=False)
class Roll:
    terms: Terms
    faces: Faces
    their_faces: Faces
    pushed: int  # what Effort added after the roll, before the cap
    margin: int
    miss: int
    birth_double: bool
    degree: Result  # before any bargain or major disadvantage

    def record(self) -> dict[str, Any]:
        terms = self.terms
        return {
            "hero": not terms.roller,
            "skill": terms.asked.skill,
            "attribute": terms.asked.attribute,
            "bonus": terms.bonus,
            "target": terms.target,
            "die": terms.die,
            "major": bool(terms.major),
            "faces": self.faces,
            "their_faces": self.their_faces,
            "pushed": self.pushed,
            "margin": self.margin,
            "degree": self.degree,
        }


def read_dice(terms: Terms, faces: Faces, their_faces: Faces, pushed: int) -> Roll:
    flat = degrees.capped(terms.rules, terms.modifier + pushed)
    total = sum(degrees.kept(faces, terms.die)) + terms.score + terms.rank + flat
    margin = total - terms.target
    if terms.other:
        margin -= sum(degrees.kept(their_faces, terms.other.die))
    miss = degrees.miss(margin, terms.ties_lose)
    birth_double = degrees.is_birth_double(faces, terms.die, terms.birth_month)
    degree = degrees.degree(terms.rules, margin, terms.ties_lose, birth_double)
    return Roll(terms, faces, their_faces, pushed, margin, miss, birth_double, degree)
