"""Figures from real play: the same tally as the bots', and how kind the dice have been."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import sqrt
from types import SimpleNamespace
from typing import Any

from rules.names import counted
from rules.rolls import PASSES
from rules.ruleset import Summary
from solo.playtest.report import Section
from solo.playtest.tally import Z95

_WHERE = ("adventure", "slot", "turn", "hero")
COLUMNS = (*_WHERE, "skill", "faces", "their_faces", "odds", "result", "notes")


def as_events(records: Iterable[Mapping[str, Any]]) -> list[SimpleNamespace]:
    """Stored records, shaped as the events that a Tally counts."""
    events = [_class_for(record["event"])(**record) for record in records]
    for event in events:
        if event.kind == "tried":
            result, by_dice, odds, features = event.summary
            event.summary = Summary(result, by_dice, odds, tuple(features))
    return events


def rolls_in(records: Iterable[Mapping[str, Any]], **where: str) -> list[dict[str, Any]]:
    """The hero's own rolls as the dice fell, in fights too."""
    return [
        {
            **where,
            **{key: record[key] for key in ("turn", "faces", "their_faces", "odds")},
            "skill": record["skill"] or record.get("attribute"),
            "result": record.get("degree") or record["result"],
            "notes": record.get("notes", []),
        }
        for record in records
        if record["event"] == "rolled" and record["first"] and record["hero"]
    ]


def luck(rolls: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    passed = sum(roll["result"] in PASSES for roll in rolls)
    expected = sum(roll["odds"] for roll in rolls)
    spread = sqrt(sum(roll["odds"] * (1 - roll["odds"]) for roll in rolls))
    return {
        "rolls": len(rolls),
        "passed": passed,
        "expected": expected,
        "within_noise": abs(passed - expected) <= Z95 * spread,
    }


def luck_sections(rolls: Sequence[Mapping[str, Any]]) -> list[Section]:
    found = luck(rolls)
    leaning = "good" if found["passed"] > found["expected"] else "bad"
    verdict = "ordinary luck" if found["within_noise"] else f"unusually {leaning} luck"
    line = (
        f"The dice alone passed {found['passed']} of {counted(len(rolls), 'roll')}, where "
        f"{found['expected']:.1f} were expected: {verdict}."
    )
    noted = [
        f"{roll['slot']}, turn {roll['turn']}: {roll['skill']} at {roll['odds']:.0%}, rolled "
        f"{_faces(roll['faces'])}, {roll['result'].replace('_', ' ')}. {note}"
        for roll in rolls
        for note in roll["notes"]
    ]
    return [Section("Luck", notes=[line]), *([Section("Notes", notes=noted)] if noted else [])]


def as_csv(rolls: Iterable[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for roll in rolls:
        cells = {
            **roll,
            "faces": _faces(roll["faces"]),
            "their_faces": _faces(roll["their_faces"]),
            "notes": " / ".join(roll["notes"]),
        }
        writer.writerow(_inert(cells[column]) for column in COLUMNS)
    return text.getvalue()


@cache
def _class_for(kind: str) -> type[SimpleNamespace]:
    return type(kind, (SimpleNamespace,), {"kind": kind})


def _faces(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))


def _inert(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
