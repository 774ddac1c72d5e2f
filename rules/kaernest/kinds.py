"""Kaernest's closed sets, and the kinds of name that its tables refer to."""

from enum import StrEnum
from typing import Annotated

from rules.schema import Between, ref

Attribute = Annotated[str, ref("attribute")]
Skill = Annotated[str, ref("skill")]
ConditionId = Annotated[str, ref("condition")]
GiftId = Annotated[str, ref("gift")]
Level = Annotated[str, ref("level of harm")]
Band = Annotated[str, ref("range")]
Rolls = tuple[Annotated[str, ref("track", "attribute", "skill")], ...]
GroupSize = Annotated[int, Between(1, 10**9)]

LEVELS = ("minor", "light", "moderate", "serious", "critical")  # Impact 1 to 5
BANDS = ("close", "near", "far", "distant")


class Track(StrEnum):
    PHYSICAL = "physical"
    MENTAL = "mental"


PHYSICAL, MENTAL = Track
