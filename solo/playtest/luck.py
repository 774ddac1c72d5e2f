"""How kind the dice have been in real play, and its rolls as a table."""

import csv
import io
from collections.abc import Iterable, Sequence
from math import sqrt

from attrs import asdict, fields, frozen

from rules.names import counted
from rules.rolls import PASSES, Result
from solo.playtest.report import Section
from solo.playtest.tally import Z95


@frozen
class OwnRoll:
    """One of the hero's own rolls as the dice fell, in a fight or not."""

    adventure: str
    slot: str
    turn: int
    hero: str
    skill: str
    faces: Sequence[int]
    their_faces: Sequence[int]
    odds: float
    result: Result
    notes: Sequence[str]


@frozen
class Luck:
    rolls: int
    passed: int
    expected: float
    within_noise: bool


def luck(rolls: Sequence[OwnRoll]) -> Luck:
    passed = sum(roll.result in PASSES for roll in rolls)
    expected = sum(roll.odds for roll in rolls)
    spread = sqrt(sum(roll.odds * (1 - roll.odds) for roll in rolls))
    return Luck(len(rolls), passed, expected, abs(passed - expected) <= Z95 * spread)


def luck_sections(rolls: Sequence[OwnRoll]) -> list[Section]:
    found = luck(rolls)
    leaning = "good" if found.passed > found.expected else "bad"
    verdict = "ordinary luck" if found.within_noise else f"unusually {leaning} luck"
    line = (
        f"The dice alone passed {found.passed} of {counted(len(rolls), 'roll')}, where "
        f"{found.expected:.1f} were expected: {verdict}."
    )
    noted = [
        f"{roll.slot}, turn {roll.turn}: {roll.skill or 'a check'} at {roll.odds:.0%}, rolled "
        f"{_faces(roll.faces)}, {roll.result.replace('_', ' ')}. {note}"
        for roll in rolls
        for note in roll.notes
    ]
    return [Section("Luck", notes=[line]), *([Section("Notes", notes=noted)] if noted else [])]


def as_csv(rolls: Iterable[OwnRoll]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(field.name for field in fields(OwnRoll))
    for roll in rolls:
        joined = {
            "faces": _faces(roll.faces),
            "their_faces": _faces(roll.their_faces),
            "notes": " / ".join(roll.notes),
        }
        writer.writerow(map(_inert, (asdict(roll) | joined).values()))
    return text.getvalue()


def _faces(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))


def _inert(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
