"""How a roll came out: the one record that faces, statistics and playtests read."""

from enum import StrEnum
from typing import NamedTuple


class Result(StrEnum):
    """How a check came out. Each value is the key of the outcome that a writer gives it."""

    CRITICAL_FAILURE = "critical_failure"
    FAILURE = "failure"
    PARTIAL = "partial"
    SUCCESS = "success"
    CRITICAL_SUCCESS = "critical_success"

    @property
    def spoken(self) -> str:
        return "partial success" if self is PARTIAL else self.replace("_", " ")


CRITICAL_FAILURE, FAILURE, PARTIAL, SUCCESS, CRITICAL_SUCCESS = Result
PASSES = (SUCCESS, PARTIAL, CRITICAL_SUCCESS)


class Roll(NamedTuple):
    """Statistics need only the first four fields."""

    result: Result
    by_dice: bool  # it passed with nothing spent after the roll
    odds: float  # the chance of that
    features: tuple[str, ...] = ()  # keys of `Ruleset.watched`
    skill: str = ""  # the id of what was rolled
    faces: tuple[int, ...] = ()
    their_faces: tuple[int, ...] = ()
    who: str = ""  # the roller's name, or empty for the hero
